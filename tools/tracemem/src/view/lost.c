// SPDX-License-Identifier: GPL-2.0
/*
 * "tracemem lost": from MemTotal down to what nothing explains.
 */
#include "view/json.h"
#include "view/prometheus.h"
#include "view/table.h"

/* The perf or the BPF buffers of one process */
struct owner {
	struct ring	ring;
	size_t		count;
};

struct owners {
	struct owner	*list;
	size_t		count;
};

static int compare_owners(const void *left, const void *right)
{
	const struct owner *a = left, *b = right;

	return order(b->ring.kb, a->ring.kb) ?: order(a->ring.pid, b->ring.pid);
}

/* The scan lists a process's buffers together. */
static struct owners find_owners(const struct procs *procs, bool bpf)
{
	struct owners owners = {};
	struct owner *last = NULL;

	for (size_t i = 0; i < procs->nr_rings; i++) {
		const struct ring *ring = &procs->rings[i];

		if (ring->bpf != bpf)
			continue;
		if (last && last->ring.pid == ring->pid) {
			last->ring.kb += ring->kb;
		} else {
			last = APPEND(owners.list, owners.count);
			last->ring = *ring;
		}
		last->count++;
	}
	sort(owners.list, owners.count, sizeof(*owners.list), compare_owners);
	return owners;
}

static void put_owners(json_t *array, const struct procs *procs, bool bpf)
{
	struct owners owners = find_owners(procs, bpf);

	for (size_t i = 0; i < owners.count; i++) {
		const struct ring *ring = &owners.list[i].ring;
		json_t *object = add_object(array);

		put_number(object, "pid", ring->pid);
		put_name(object, "command", ring->pid ? ring->comm : NULL);
		put_number(object, "buffers", owners.list[i].count);
		put_number(object, "kb", ring->kb);
	}
	free(owners.list);
}

static void show_json(const struct report *report, const struct lost *lost)
{
	json_t *root = begin_json(report), *object;

	put_number(root, "mem_total_kb", lost->total_kb);
	object = put_object(root, "accounted_kb");
	for (int i = 0; i < NR_TERMS; i++)
		put_number(object, lost_terms[i].name, lost->term_kb[i]);
	put_signed(root, "lost_kb", lost->lost_kb);
	object = put_object(root, "explained_kb");
	for (int i = 0; i < NR_CAUSES; i++)
		put_number(object, lost_causes[i].name, lost->cause_kb[i]);
	put_signed(root, "unexplained_kb", lost->unexplained_kb);
	put_owners(put_array(root, "perf"), &report->procs, false);
	put_owners(put_array(root, "bpf"), &report->procs, true);
	print_json(root, false);
}

static void add_owners(struct table *table, const struct procs *procs, bool bpf)
{
	struct owners owners = find_owners(procs, bpf);

	for (size_t i = 0; i < owners.count; i++) {
		const struct owner *owner = &owners.list[i];
		char *label = owner->ring.pid ?
			      format("    %s[%d]", owner->ring.comm, owner->ring.pid) :
			      copy("    no process (pinned or attached)");

		append(&label, ", ", "%zu buffer%s", owner->count, owner->count == 1 ? "" : "s");
		TABLE_ROW(table, label, size_cell(table->opts, owner->ring.kb));
	}
	free(owners.list);
}

static void show_text(const struct report *report, const struct lost *lost,
		      const struct options *opts)
{
	static const struct column columns[] = {
		{ .name = "MEMORY" }, { .name = "SIZE", .right = true },
	};
	struct table table = TABLE(opts, columns, 0);

	TABLE_ROW(&table, copy("total RAM"), size_cell(opts, lost->total_kb));
	for (int i = 0; i < NR_TERMS; i++) {
		if (lost->term_kb[i] || i != TERM_ZRAM)
			TABLE_ROW(&table, format("- %s", lost_terms[i].label),
				  size_cell(opts, lost->term_kb[i]));
	}
	TABLE_ROW(&table, copy("= lost RAM"), signed_size_cell(opts, lost->lost_kb));
	for (int i = 0; i < NR_CAUSES; i++) {
		if (lost->cause_kb[i] || i != CAUSE_HUGETLB)
			TABLE_ROW(&table, format("- %s", lost_causes[i].label),
				  size_cell(opts, lost->cause_kb[i]));
		if (i == CAUSE_PERF || i == CAUSE_BPF)
			add_owners(&table, &report->procs, i == CAUSE_BPF);
	}
	TABLE_ROW(&table, copy("= unexplained"), signed_size_cell(opts, lost->unexplained_kb));
	table_print(&table);
	print_limits(report, opts);
}

void show_lost(const struct report *report, const struct lost *lost, const struct options *opts)
{
	if (opts->output == OUTPUT_JSON)
		show_json(report, lost);
	else if (opts->output == OUTPUT_PROMETHEUS)
		prometheus_lost(lost);
	else
		show_text(report, lost, opts);
}

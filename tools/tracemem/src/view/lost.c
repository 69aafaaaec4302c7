// SPDX-License-Identifier: GPL-2.0
/*
 * "tracemem lost": from MemTotal down to what nothing explains.
 */
#include "view/tracers.h"

#define MAX_OWNERS	10

enum { MEM_TOTAL, LOST, UNEXPLAINED };

static const struct figure list[] = {
	[MEM_TOTAL]	= { NULL, KIND_KB, 0, "mem_total_kb", NULL, NULL },
	[LOST]		= { NULL, KIND_KB, 0, "lost_kb", "lost_ram_bytes",
			    "lost RAM by the formula of Android" },
	[UNEXPLAINED]	= { NULL, KIND_KB, 0, "unexplained_kb", "lost_ram_unexplained_bytes",
			    "lost RAM whose use is not known" },
};

static struct value get(int index, const void *thing)
{
	const struct lost *lost = thing;

	if (index == MEM_TOTAL)
		return number_value(lost->total_kb);
	return signed_value(index == LOST ? lost->lost_kb : lost->unexplained_kb);
}

static const struct figures figures = FIGURES(list, get);

/* No name is among those of show, so that one collector can take both. */
void add_lost_metrics(struct metrics *metrics, const struct report *report)
{
	struct lost lost;

	lost_make(report, &lost);
	add_metrics(metrics, "", &figures, &lost);
	for (int i = 0; i < NR_CAUSES; i++) {
		if (lost.unknown[i])
			continue;
		metrics_add(metrics, "lost_ram_explained_bytes", "lost RAM whose use is known",
			    with_label("", "cause", lost_causes[i].name), lost.cause_kb[i] * 1024);
	}
}

static void show_json(const struct report *report, const struct lost *lost)
{
	json_t *root = put_figures(begin_json(report), &figures, lost);
	json_t *object = put_object(root, "accounted_kb");

	for (int i = 0; i < NR_TERMS; i++)
		put_number(object, lost_terms[i].name, lost->term_kb[i]);
	object = put_object(root, "explained_kb");
	for (int i = 0; i < NR_CAUSES; i++) {
		if (lost->unknown[i])
			put_string(object, lost_causes[i].name, NULL);
		else
			put_number(object, lost_causes[i].name, lost->cause_kb[i]);
	}
	for (int tracer = 0; tracer < NR_TRACERS; tracer++) {
		int cause = tracer_kinds[tracer].cause;
		const char *name = cause < 0 ? NULL : lost_causes[cause].name;

		if (name)
			put_owners(json_object_get(root, name) ?: put_array(root, name),
				   &report->holdings, tracer);
	}
	print_json(root, false);
}

static void add_owners(struct table *table, const struct holdings *holdings, enum tracer tracer)
{
	size_t count = 0;
	u64 rest_kb = 0;

	for_each_owner(owner, holdings) {
		char *label;

		if (owner->tracer != tracer)
			continue;
		if (count++ >= MAX_OWNERS) {
			rest_kb += owner->kb;
			continue;
		}
		label = owner_label(holdings, owner);
		TABLE_ROW(table, format("    %s", label), owner_size_cell(table->opts, owner));
		free(label);
	}
	if (count > MAX_OWNERS)
		TABLE_ROW(table, format("    %zu more; --json lists all", count - MAX_OWNERS),
			  size_cell(table->opts, rest_kb));
}

/* A tracer's buffers are listed even where another row has their size. */
static void add_cause(struct table *table, const struct report *report, const struct lost *lost,
		      int cause)
{
	const struct lost_name *name = &lost_causes[cause];
	const char *where = "";
	bool owned = false;

	for_each_owner(owner, &report->holdings) {
		if (tracer_kinds[owner->tracer].cause != cause)
			continue;
		owned = true;
		if (tracer_in_total(report, owner->tracer))
			where = " (in tracing's pages)";
	}
	if (cause == CAUSE_PERF && report->holdings.perf_vmalloc_kb)
		where = " (less those in vmalloc)";
	if (lost->cause_kb[cause] || owned || !name->rare)
		TABLE_ROW(table, format("- %s%s", name->label, where), lost->unknown[cause] ?
			  copy("unknown") : size_cell(table->opts, lost->cause_kb[cause]));
	for (int tracer = 0; tracer < NR_TRACERS; tracer++) {
		if (tracer_kinds[tracer].cause == cause)
			add_owners(table, &report->holdings, tracer);
	}
}

static void show_text(const struct report *report, const struct lost *lost,
		      const struct options *opts)
{
	static const struct figure columns[] = {
		{ .column = "MEMORY" }, { .column = "SIZE", .kind = KIND_NUMBER },
	};
	struct table table = TABLE(opts, columns, 0);

	TABLE_ROW(&table, copy("total RAM"), size_cell(opts, lost->total_kb));
	for (int i = 0; i < NR_TERMS; i++) {
		if (lost->term_kb[i] || !lost_terms[i].rare)
			TABLE_ROW(&table, format("- %s", lost_terms[i].label),
				  size_cell(opts, lost->term_kb[i]));
	}
	TABLE_ROW(&table, copy("= lost RAM"), signed_size_cell(opts, lost->lost_kb));
	for (int i = 0; i < NR_CAUSES; i++)
		add_cause(&table, report, lost, i);
	TABLE_ROW(&table, copy("= unexplained"), signed_size_cell(opts, lost->unexplained_kb));
	table_print(&table);
	print_limits(report, opts);
}

void show_lost(const struct report *report, const struct options *opts)
{
	struct metrics metrics = {};
	struct lost lost;

	if (opts->output == OUTPUT_PROMETHEUS) {
		add_lost_metrics(&metrics, report);
		metrics_print(&metrics);
		return;
	}
	lost_make(report, &lost);
	if (opts->output == OUTPUT_JSON)
		show_json(report, &lost);
	else
		show_text(report, &lost, opts);
}

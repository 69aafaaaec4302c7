// SPDX-License-Identifier: GPL-2.0
/*
 * The tracers besides ftrace, and who has their memory.
 */
#include "view/tracers.h"

#define MAX_SHOWN	3

/* systemd alone has a few small programs and maps on every machine. */
#define SMALL_KB	256

char *owner_size_cell(const struct options *opts, const struct owner *owner)
{
	return owner->unsized && !owner->kb ? copy("unknown") : size_cell(opts, owner->kb);
}

static void add_rows(struct table *table, const struct report *report, enum tracer tracer)
{
	const char *label = tracer_kinds[tracer].label;
	const char *counted = tracer_in_total(report, tracer) ? "; in the total" : "";
	size_t count = 0;
	u64 rest_kb = 0;

	for_each_owner(owner, &report->holdings) {
		char *who;

		if (owner->tracer != tracer)
			continue;
		if (count++ >= MAX_SHOWN) {
			rest_kb += owner->kb;
			continue;
		}
		who = owner_label(&report->holdings, owner);
		append(&who, "", "%s", counted);
		TABLE_ROW(table, copy(label), owner_size_cell(table->opts, owner), who);
	}
	if (count > MAX_SHOWN)
		TABLE_ROW(table, copy(label), size_cell(table->opts, rest_kb),
			  format("%zu more; --json lists all", count - MAX_SHOWN));
}

static void print_owners(const struct report *report, const struct options *opts, bool outside)
{
	const struct figure columns[] = {
		{ .column = outside ? "IN NO SUM" : "OTHER TRACER" },
		{ .column = "SIZE", .kind = KIND_NUMBER }, { .column = "WHOSE" },
	};
	struct table table = TABLE(opts, columns, 2);
	bool shown[NR_TRACERS] = {};

	for_each_owner(owner, &report->holdings)
		shown[owner->tracer] |= owner->capacity_kb >= SMALL_KB;
	for (int tracer = 0; tracer < NR_TRACERS; tracer++) {
		if (outside != !!tracer_kinds[tracer].outside)
			continue;
		if (!outside || shown[tracer] || tracer_kb(report, tracer) >= SMALL_KB)
			add_rows(&table, report, tracer);
	}
	if (table.nr_cells)
		putchar('\n');
	table_print(&table);
}

void print_tracers(const struct report *report, const struct options *opts)
{
	print_owners(report, opts, false);
	print_owners(report, opts, true);
}

enum { NAME, COUNT, SIZE, SIZED, LOWER_BOUND, CAPACITY };

/* What is in no sum has metrics of its own, so that a sum over one name stays a tracer's. */
#define OWNER_LIST(prefix) { \
	[NAME]		= { NULL, KIND_TEXT, 0, "name", NULL, NULL }, \
	[COUNT]		= { NULL, KIND_NUMBER, 0, "buffers", NULL, NULL }, \
	[SIZE]		= { NULL, KIND_KB, 0, "kb", #prefix "_owner_bytes", \
			    "memory by program, disk, session or directory of pins" }, \
	[SIZED]		= { NULL, KIND_FLAG, 0, "sized", NULL, NULL }, \
	[LOWER_BOUND]	= { NULL, KIND_FLAG, 0, NULL, #prefix "_owner_lower_bound", \
			    "1 if the owner holds more than could be measured" }, \
	[CAPACITY]	= { NULL, KIND_KB, 0, "capacity_kb", #prefix "_owner_capacity_bytes", \
			    "how far what could not be measured can grow; it is not in use" }, \
}

static const struct figure tracer_list[] = OWNER_LIST(tracer), other_list[] = OWNER_LIST(other);

static struct value get_of_owner(int index, const void *thing)
{
	const struct owner *owner = thing;

	switch (index) {
	case NAME:
		return text_value(*owner->name ? owner->name : NULL);
	case COUNT:
		return number_value(owner->count);
	case SIZE:
		return number_value(owner->kb);
	case SIZED:
		return number_value(!owner->unsized);
	case LOWER_BOUND:
		return owner->unsized ? number_value(1) : NO_VALUE;
	default:
		return owner->capacity_kb ? number_value(owner->capacity_kb) : NULL_VALUE;
	}
}

/* JSON gives 0 for a size that is unknown, and says so. A series cannot. */
static struct value get_for_metric(int index, const void *thing)
{
	const struct owner *owner = thing;

	if (index == SIZE && owner->unsized && !owner->kb)
		return NO_VALUE;
	return get_of_owner(index, thing);
}

enum { ALL, ALL_LOWER_BOUND };

static const struct figure sum_list[] = {
	[ALL]		  = { NULL, KIND_KB, 0, "all_tracers_kb", "all_tracers_bytes",
			      "memory that the tracers together hold, at least" },
	[ALL_LOWER_BOUND] = { NULL, KIND_FLAG, 0, "all_tracers_lower_bound",
			      "all_tracers_lower_bound", "1 if the tracers may hold more" },
};

static struct value get_of_sum(int index, const void *report)
{
	return number_value(index == ALL ? all_tracers_kb(report) : all_tracers_partial(report));
}

static const struct figures sum_figures = FIGURES(sum_list, get_of_sum);

void put_owners(json_t *array, const struct holdings *holdings, enum tracer tracer)
{
	static const struct figures figures = FIGURES(tracer_list, get_of_owner);

	for_each_owner(owner, holdings) {
		if (owner->tracer == tracer)
			put_figures(put_who(add_object(array), &owner->who), &figures, owner);
	}
}

void put_tracers(json_t *root, const struct report *report)
{
	json_t *tracers = put_array(put_figures(root, &sum_figures, report), "tracers");
	json_t *others = put_array(root, "others");

	for (int tracer = 0; tracer < NR_TRACERS; tracer++) {
		json_t *object;

		if (!tracer_sought(&report->holdings, tracer))
			continue;
		object = add_object(tracer_kinds[tracer].outside ? others : tracers);
		put_string(object, "tracer", tracer_kinds[tracer].name);
		put_number(object, "kb", tracer_kb(report, tracer));
		put_bool(object, "in_total", tracer_in_total(report, tracer));
		put_owners(put_array(object, "owners"), &report->holdings, tracer);
	}
}

/* Nothing that changes when a program or a container restarts is a label. */
static char *owner_labels(const char *start, const struct who *who, const char *name)
{
	char *labels = with_label(start, "command", who->comm);

	add_label(&labels, "name", name);
	if (*who->service)
		add_label(&labels, "service", who->service);
	if (*who->pod)
		add_label(&labels, "pod", who->pod);
	return labels;
}

static void add_owner_metrics(struct metrics *metrics, const char *labels,
			      const struct holdings *holdings, enum tracer tracer)
{
	static const struct figures figures[] = {
		FIGURES(tracer_list, get_for_metric), FIGURES(other_list, get_for_metric),
	};
	/* It is too long for the name of a process. */
	char *others = owner_labels(labels, &(struct who){ 0, "(smaller owners)", "", "", "" }, "");
	struct metrics all = {};

	for_each_owner(owner, holdings) {
		char *own;

		if (owner->tracer != tracer)
			continue;
		own = owner_labels(labels, &owner->who, owner->name);
		add_metrics(&all, own, &figures[!!tracer_kinds[tracer].outside], owner);
		free(own);
	}
	metrics_add_largest(metrics, &all, others);
	free(others);
}

void add_tracer_metrics(struct metrics *metrics, const struct report *report)
{
	static const char part[] = "each tracer's part of tracemem_all_tracers_bytes";
	static const char apart[] = "BPF that is not tracing's, and buffers in shared memory";

	add_metrics(metrics, "", &sum_figures, report);
	metrics_add(metrics, "tracer_bytes", part, with_label("", "tracer", "ftrace"),
		    ftrace_kb(report) * 1024);
	for (int tracer = 0; tracer < NR_TRACERS; tracer++) {
		bool outside = tracer_kinds[tracer].outside;
		char *labels;

		if (!tracer_sought(&report->holdings, tracer))
			continue;
		labels = with_label("", outside ? "kind" : "tracer", tracer_kinds[tracer].name);
		add_owner_metrics(metrics, labels, &report->holdings, tracer);
		metrics_add(metrics, outside ? "other_bytes" : "tracer_bytes",
			    outside ? apart : part, labels, tracer_kb(report, tracer) * 1024);
	}
}

// SPDX-License-Identifier: GPL-2.0
/*
 * The tracers besides ftrace, and who has their memory.
 */
#include "view/tracers.h"

#define MAX_SHOWN	3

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

void print_tracers(const struct report *report, const struct options *opts)
{
	static const struct figure columns[] = {
		{ .column = "OTHER TRACER" }, { .column = "SIZE", .kind = KIND_NUMBER },
		{ .column = "WHOSE" },
	};
	struct table table = TABLE(opts, columns, 2);

	if (!report->holdings.nr_owners)
		return;
	for (int tracer = 0; tracer < NR_TRACERS; tracer++)
		add_rows(&table, report, tracer);
	putchar('\n');
	table_print(&table);
}

enum { PID, COMMAND, NAME, COUNT, SIZE, SIZED };

static const struct figure owner_list[] = {
	[PID]		= { NULL, KIND_NUMBER, 0, "pid", NULL, NULL },
	[COMMAND]	= { NULL, KIND_TEXT, 0, "command", NULL, NULL },
	[NAME]		= { NULL, KIND_TEXT, 0, "name", NULL, NULL },
	[COUNT]		= { NULL, KIND_NUMBER, 0, "buffers", NULL, NULL },
	[SIZE]		= { NULL, KIND_KB, 0, "kb", "tracer_owner_bytes",
			    "a tracer's memory by program, disk or session" },
	[SIZED]		= { NULL, KIND_FLAG, 0, "sized", NULL, NULL },
};

static struct value get_of_owner(int index, const void *thing)
{
	const struct owner *owner = thing;

	switch (index) {
	case PID:
		return number_value(owner->pid);
	case COMMAND:
		return text_value(owner->pid ? owner->comm : NULL);
	case NAME:
		return text_value(*owner->name ? owner->name : NULL);
	case COUNT:
		return number_value(owner->count);
	case SIZE:
		return number_value(owner->kb);
	default:
		return number_value(!owner->unsized);
	}
}

static const struct figures owner_figures = FIGURES(owner_list, get_of_owner);

enum { ALL, ALL_LOWER_BOUND };

static const struct figure sum_list[] = {
	[ALL]		  = { NULL, KIND_KB, 0, "all_tracers_kb", "all_tracers_bytes",
			      "memory that the tracers together hold, at least" },
	[ALL_LOWER_BOUND] = { NULL, KIND_FLAG, 0, "all_tracers_lower_bound", NULL, NULL },
};

static struct value get_of_sum(int index, const void *report)
{
	return number_value(index == ALL ? all_tracers_kb(report) : all_tracers_partial(report));
}

static const struct figures sum_figures = FIGURES(sum_list, get_of_sum);

void put_owners(json_t *array, const struct holdings *holdings, enum tracer tracer)
{
	for_each_owner(owner, holdings) {
		if (owner->tracer == tracer)
			put_figures(add_object(array), &owner_figures, owner);
	}
}

void put_tracers(json_t *root, const struct report *report)
{
	json_t *tracers = put_array(put_figures(root, &sum_figures, report), "tracers");

	for (int tracer = 0; tracer < NR_TRACERS; tracer++) {
		json_t *object = add_object(tracers);

		put_string(object, "tracer", tracer_kinds[tracer].name);
		put_number(object, "kb", tracer_kb(report, tracer));
		put_bool(object, "in_total", tracer_in_total(report, tracer));
		put_owners(put_array(object, "owners"), &report->holdings, tracer);
	}
}

/* Nothing that changes when a program restarts is a label. */
static char *owner_labels(const char *tracer, const char *command, const char *name)
{
	char *first = with_label(tracer, "command", command);
	char *all = with_label(first, "name", name);

	free(first);
	return all;
}

static void add_owner_metrics(struct metrics *metrics, const char *labels,
			      const struct holdings *holdings, enum tracer tracer)
{
	/* It is too long for the name of a process. */
	char *others = owner_labels(labels, "(smaller owners)", "");
	struct metrics all = {};

	for_each_owner(owner, holdings) {
		char *own;

		if (owner->tracer != tracer || (owner->unsized && !owner->kb))
			continue;
		own = owner_labels(labels, owner->comm, owner->name);
		add_metrics(&all, own, &owner_figures, owner);
		free(own);
	}
	metrics_add_largest(metrics, &all, others);
	free(others);
}

void add_tracer_metrics(struct metrics *metrics, const struct report *report)
{
	static const char help[] = "each tracer's part of tracemem_all_tracers_bytes";

	add_metrics(metrics, "", &sum_figures, report);
	metrics_add(metrics, "tracer_bytes", help, with_label("", "tracer", "ftrace"),
		    ftrace_kb(report) * 1024);
	for (int tracer = 0; tracer < NR_TRACERS; tracer++) {
		char *labels = with_label("", "tracer", tracer_kinds[tracer].name);

		add_owner_metrics(metrics, labels, &report->holdings, tracer);
		metrics_add(metrics, "tracer_bytes", help, labels,
			    tracer_kb(report, tracer) * 1024);
	}
}

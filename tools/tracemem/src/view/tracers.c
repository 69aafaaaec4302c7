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

	for_each_owner(owner, &report->procs) {
		char *who;

		if (owner->tracer != tracer)
			continue;
		if (count++ >= MAX_SHOWN) {
			rest_kb += owner->kb;
			continue;
		}
		who = owner_label(&report->procs, owner);
		append(&who, "", "%s", counted);
		TABLE_ROW(table, copy(label), owner_size_cell(table->opts, owner), who);
	}
	if (count > MAX_SHOWN)
		TABLE_ROW(table, copy(label), size_cell(table->opts, rest_kb),
			  format("%zu more; --json lists all", count - MAX_SHOWN));
}

void print_tracers(const struct report *report, const struct options *opts)
{
	static const struct column columns[] = {
		{ .name = "OTHER TRACER" }, { .name = "SIZE", .right = true }, { .name = "WHOSE" },
	};
	struct table table = TABLE(opts, columns, 2);

	if (!report->procs.nr_owners)
		return;
	for (int tracer = 0; tracer < NR_TRACERS; tracer++)
		add_rows(&table, report, tracer);
	putchar('\n');
	table_print(&table);
}

void put_owners(json_t *array, const struct procs *procs, enum tracer tracer)
{
	for_each_owner(owner, procs) {
		json_t *object;

		if (owner->tracer != tracer)
			continue;
		object = add_object(array);
		put_number(object, "pid", owner->pid);
		put_name(object, "command", owner->pid ? owner->comm : NULL);
		put_name(object, "name", *owner->name ? owner->name : NULL);
		put_number(object, "buffers", owner->count);
		put_number(object, "kb", owner->kb);
		put_bool(object, "sized", !owner->unsized);
	}
}

void put_tracers(json_t *root, const struct report *report)
{
	json_t *tracers;

	put_number(root, "all_tracers_kb", all_tracers_kb(report));
	put_bool(root, "all_tracers_lower_bound", all_tracers_partial(report));
	tracers = put_array(root, "tracers");
	for (int tracer = 0; tracer < NR_TRACERS; tracer++) {
		json_t *object = add_object(tracers);

		put_string(object, "tracer", tracer_kinds[tracer].name);
		put_number(object, "kb", tracer_kb(report, tracer));
		put_bool(object, "in_total", tracer_in_total(report, tracer));
		put_owners(put_array(object, "owners"), &report->procs, tracer);
	}
}

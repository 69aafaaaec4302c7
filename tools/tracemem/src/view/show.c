// SPDX-License-Identifier: GPL-2.0
/*
 * "tracemem": the total by use, other tracers, the instances, and who holds them.
 */
#include "base/text.h"
#include "view/prometheus.h"
#include "view/tracers.h"

#define BAR_WIDTH	6

enum {
	COL_INSTANCE, COL_TOTAL, COL_SHARE, COL_MAIN, COL_SNAP, COL_PER_CPU, COL_FULL, COL_MODE,
	COL_STATE, COL_PID, COL_OTHER, COL_PERCENT, COL_CPUS, COL_SUBBUF, COL_TRACER, COL_EVENTS,
	COL_ENTRIES, COL_OVERRUN, COL_DROPPED, COL_HOLDERS,
};

#define DEFAULT_COLUMNS	"INSTANCE,TOTAL,SHARE,MAIN,SNAP,PER-CPU,FULL,MODE,STATE,PID"

static const struct column columns[] = {
	[COL_INSTANCE]	= { "INSTANCE",	false, 0, "its name; / is the top level" },
	[COL_TOTAL]	= { "TOTAL",	true, 0, "all its memory" },
	[COL_SHARE]	= { "SHARE",	false, 7, "a bar for its share of the total" },
	[COL_MAIN]	= { "MAIN",	true, 3, "memory of the main buffer" },
	[COL_SNAP]	= { "SNAP",	true, 4, "memory of the snapshot buffer" },
	[COL_PER_CPU]	= { "PER-CPU",	true, 5, "capacity for each CPU; with *, the largest" },
	[COL_FULL]	= { "FULL",	true, 2, "how much of the capacity holds unread events" },
	[COL_MODE]	= { "MODE",	false, 6, "overwrite or discard, when it is full" },
	[COL_STATE]	= { "STATE",	false, 0, "recording, stopped (with data) or idle" },
	[COL_PID]	= { "PID",	false, 1, "a process that holds it; with +, more do" },
	[COL_OTHER]	= { "OTHER",	true, 0, "its memory besides MAIN and SNAP" },
	[COL_PERCENT]	= { "PERCENT",	true, 0, "its share of the total" },
	[COL_CPUS]	= { "CPUS",	true, 0, "CPUs that have a buffer" },
	[COL_SUBBUF]	= { "SUBBUF",	true, 0, "size of a sub-buffer" },
	[COL_TRACER]	= { "TRACER",	false, 0, "current tracer" },
	[COL_EVENTS]	= { "EVENTS",	true, 0, "kinds of event that are enabled" },
	[COL_ENTRIES]	= { "ENTRIES",	true, 0, "unread events" },
	[COL_OVERRUN]	= { "OVERRUN",	true, 0, "events that were overwritten" },
	[COL_DROPPED]	= { "DROPPED",	true, 0, "events that found no room" },
	[COL_HOLDERS]	= { "HOLDERS",	false, 0, "every process that has it open or mapped" },
};

struct line {
	const struct options	*opts;
	const struct instance	*inst;
	u64			total;
	bool			all_seen;
};

void list_instance_columns(void)
{
	table_list(columns, ARRAY_SIZE(columns));
}

static char *bar(double share, bool unicode)
{
	static const char *const eighths[] = {
		"", "▏", "▎", "▍", "▌", "▋", "▊", "▉",
	};
	int steps = unicode ? 8 : 1, filled = (int)(share * BAR_WIDTH * steps + 0.5);
	char *text = NULL;

	if (!filled)
		return copy(!unicode ? "." : share > 0 ? eighths[1] : "");
	for (int i = 0; i < filled / steps && i < BAR_WIDTH; i++)
		append(&text, "", "%s", unicode ? "█" : "#");
	append(&text, "", "%s", eighths[filled % steps]);
	return text;
}

static char *per_cpu_cell(const struct line *line)
{
	u64 kb;
	bool even = instance_size_kb(line->inst, &kb);
	char *cell = size_cell(line->opts, kb);

	if (!even && line->opts->unit == UNIT_HUMAN)
		append(&cell, "", "*");
	return cell;
}

static char *holders_cell(const struct instance *inst)
{
	const char *separator = "";
	char *text = NULL;
	size_t len;
	FILE *out = need(open_memstream(&text, &len));

	for (size_t i = 0; i < inst->nr_holders; i += process_holds(inst, i), separator = ",")
		fprintf(out, "%s%s[%d]", separator, inst->holders[i].comm, inst->holders[i].pid);
	return need(fclose(out) ? NULL : text);
}

static char *no_holder_cell(const struct line *line)
{
	return line->all_seen ? NULL : copy("unknown");
}

static char *detail_cell(int column, const struct line *line)
{
	const struct instance *inst = line->inst;

	switch (column) {
	case COL_PER_CPU:
		return per_cpu_cell(line);
	case COL_FULL:
		return format("%d%%", instance_percent_full(inst));
	case COL_MODE:
		return inst->mode ? copy(mode_name(inst->mode)) : NULL;
	case COL_STATE:
		return copy(state_name(inst->state));
	case COL_PID:
		return !inst->holders ? no_holder_cell(line) :
		       format("%d%s", inst->holders->pid, instance_processes(inst) > 1 ? "+" : "");
	case COL_CPUS:
		return number_cell(instance_cpus(inst));
	case COL_SUBBUF:
		return size_cell(line->opts, inst->subbuf_size / 1024);
	case COL_TRACER:
		return copy(inst->tracer);
	case COL_EVENTS:
		return number_cell(inst->events.count);
	case COL_ENTRIES:
		return number_cell(instance_stat(inst, STAT_ENTRIES));
	case COL_OVERRUN:
		return number_cell(instance_stat(inst, STAT_OVERRUN));
	case COL_DROPPED:
		return number_cell(instance_stat(inst, STAT_DROPPED));
	default:
		return inst->holders ? holders_cell(inst) : no_holder_cell(line);
	}
}

static char *cell(int column, const void *row)
{
	const struct line *line = row;
	const struct usage *usage = &line->inst->usage;
	double share = (double)usage->total / (double)(line->total ?: 1);

	switch (column) {
	case COL_INSTANCE:
		return copy(line->inst->name);
	case COL_TOTAL:
		return size_cell(line->opts, usage->total);
	case COL_SHARE:
		return bar(share, text_locale_is_utf8() && !is_bare(line->opts));
	case COL_MAIN:
		return size_cell(line->opts, usage->kb[KEY_BUFFERS]);
	case COL_SNAP:
		return size_cell(line->opts, usage->kb[KEY_SNAPSHOT]);
	case COL_OTHER:
		return size_cell(line->opts,
				 usage->total - usage->kb[KEY_BUFFERS] - usage->kb[KEY_SNAPSHOT]);
	case COL_PERCENT:
		return format("%.1f%%", 100 * share);
	default:
		return line->inst->buffers ? detail_cell(column, line) : NULL;
	}
}

static void fill_instances(struct table *table, const struct report *report)
{
	char name[] = "(shared)";
	struct instance shared = { .name = name, .usage = report->shared };
	struct line line = { table->opts, NULL, report->usage.total,
			     procs_all_seen(&report->procs) };

	table_select(table, DEFAULT_COLUMNS);
	for_each_instance(inst, report) {
		line.inst = inst;
		table_add(table, cell, &line);
	}
	line.inst = &shared;
	if (!report->selected)
		table_add(table, cell, &line);
}

static void put_holders(json_t *array, const struct instance *inst)
{
	for (size_t i = 0; i < inst->nr_holders; i++) {
		json_t *object = add_object(array);

		put_number(object, "pid", inst->holders[i].pid);
		put_name(object, "command", inst->holders[i].comm);
		put_name(object, "service",
			 *inst->holders[i].service ? inst->holders[i].service : NULL);
		put_name(object, "file", inst->holders[i].file);
		put_bool(object, "mapped", inst->holders[i].mapped);
	}
}

static void put_details(json_t *object, const struct instance *inst)
{
	u64 kb;
	bool even = instance_size_kb(inst, &kb);

	put_string(object, "state", state_name(inst->state));
	put_string(object, "mode", mode_name(inst->mode));
	put_name(object, "tracer", inst->tracer);
	put_number(object, "events", inst->events.count);
	put_number(object, "cpu_count", instance_cpus(inst));
	put_number(object, "size_kb", kb);
	put_bool(object, "uneven", !even);
	put_number(object, "expanded_kb", inst->expanded_kb);
	put_number(object, "subbuf_kb", inst->subbuf_size / 1024);
	put_number(object, "capacity_kb", instance_capacity_kb(inst));
	put_number(object, "used_bytes", instance_stat(inst, STAT_BYTES));
	put_number(object, "percent_full", instance_percent_full(inst));
	put_number(object, "entries", instance_stat(inst, STAT_ENTRIES));
	put_number(object, "overrun", instance_stat(inst, STAT_OVERRUN));
	put_number(object, "dropped_events", instance_stat(inst, STAT_DROPPED));
	put_holders(put_array(object, "holders"), inst);
}

static void show_json(const struct report *report)
{
	json_t *root = begin_json(report), *instances;

	if (report->procs.scanned)
		put_tracers(root, report);
	put_usage(put_object(root, "shared_kb"), &report->shared);
	instances = put_array(root, "instances");
	for_each_instance(inst, report) {
		json_t *object = add_object(instances);

		put_name(object, "name", inst->name);
		put_usage(object, &inst->usage);
		if (!inst->state)
			continue;
		put_details(object, inst);
		put_bool(object, "holders_known", procs_all_seen(&report->procs));
	}
	print_json(root, false);
}

static void show_text(const struct report *report, const struct options *opts)
{
	struct table table = TABLE(opts, columns, COL_INSTANCE);

	/* First, so that a wrong column is reported before any output. */
	if (!opts->summary)
		fill_instances(&table, report);
	if (!is_bare(opts)) {
		print_headline(report, opts);
		putchar('\n');
	}
	if (opts->summary || !is_bare(opts))
		print_uses(report, opts);
	if (!is_bare(opts))
		print_tracers(report, opts);
	if (!opts->summary) {
		if (!is_bare(opts))
			putchar('\n');
		table_print(&table);
	}
	if (!is_bare(opts))
		print_holders(report);
	print_limits(report, opts);
}

void show_instances(const struct report *report, const struct options *opts)
{
	if (opts->output == OUTPUT_JSON)
		show_json(report);
	else if (opts->output == OUTPUT_PROMETHEUS)
		prometheus_report(report);
	else
		show_text(report, opts);
}

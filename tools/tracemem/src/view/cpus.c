// SPDX-License-Identifier: GPL-2.0
/*
 * "tracemem cpus": memory by CPU, and the counters of each CPU's buffers.
 */
#include "view/json.h"
#include "view/table.h"

enum { COL_INSTANCE, COL_CPU, COL_SIZE, COL_STATS };

static const struct column columns[] = {
	[COL_INSTANCE]			 = { "INSTANCE", false, 0, "its name; / is the top level" },
	[COL_CPU]			 = { "CPU",	true, 0, "the CPU" },
	[COL_SIZE]			 = { "SIZE",	true, 0, "capacity; - without a buffer" },
	[COL_STATS + STAT_ENTRIES]	 = { "ENTRIES",	true, 0, "unread events" },
	[COL_STATS + STAT_OVERRUN]	 = { "OVERRUN",	true, 1, "events that were overwritten" },
	[COL_STATS + STAT_COMMIT_OVERRUN] = { "COMMIT",	true, 7, "lost by nested writers" },
	[COL_STATS + STAT_BYTES]	 = { "BYTES",	true, 3, "size of the unread events" },
	[COL_STATS + STAT_OLDEST_TS]	 = { "OLDEST",	true, 5, "timestamp of the oldest event" },
	[COL_STATS + STAT_NOW_TS]	 = { "NOW",	true, 6, "current timestamp" },
	[COL_STATS + STAT_DROPPED]	 = { "DROPPED",	true, 2, "events that found no room" },
	[COL_STATS + STAT_READ]		 = { "READ",	true, 4, "events that were read" },
};

#define DEFAULT_COLUMNS	"INSTANCE,CPU,SIZE,ENTRIES,OVERRUN,COMMIT,BYTES,OLDEST,NOW,DROPPED,READ"

struct line {
	const struct options	*opts;
	const struct instance	*inst;
	const struct buffer	*buf;
};

void list_cpu_columns(void)
{
	table_list(columns, ARRAY_SIZE(columns));
}

static char *cell(int column, const void *row)
{
	const struct line *line = row;
	int stat = column - COL_STATS;
	u64 value;

	if (column == COL_INSTANCE)
		return copy(line->inst->name);
	if (column == COL_CPU)
		return number_cell(line->buf->cpu);
	if (column == COL_SIZE)
		return line->buf->allocated ? size_cell(line->opts, line->buf->size_kb) : NULL;
	value = line->buf->stats.value[stat];
	if ((stat == STAT_OLDEST_TS || stat == STAT_NOW_TS) && line->buf->stats.in_usecs)
		return format("%" PRIu64 ".%06" PRIu64, value / 1000000, value % 1000000);
	return number_cell(value);
}

static void print_memory(const struct report *report, const struct options *opts)
{
	static const struct column memory[] = {
		{ .name = "CPU", .right = true }, { .name = "TOTAL", .right = true },
		{ .name = "MAIN", .right = true, .spare = 1 },
		{ .name = "SNAP", .right = true, .spare = 2 },
		{ .name = "STATE" },
	};
	struct table table = TABLE(opts, memory, -1);

	for (size_t i = 0; i < report->nr_cpus; i++) {
		const struct cpu *cpu = &report->cpus[i];

		TABLE_ROW(&table, number_cell(cpu->id), size_cell(opts, cpu->usage.total),
			  size_cell(opts, cpu->usage.kb[KEY_BUFFERS]),
			  size_cell(opts, cpu->usage.kb[KEY_SNAPSHOT]),
			  copy(cpu->online ? "online" : "offline"));
	}
	table_print(&table);
}

static void put_buffer(json_t *object, const struct buffer *buf)
{
	static const char *const names[NR_STATS] = {
		"entries", "overrun", "commit_overrun", "bytes",
		"oldest_ts", "now_ts", "dropped_events", "read_events",
	};

	put_number(object, "cpu", buf->cpu);
	put_number(object, "size_kb", buf->allocated ? buf->size_kb : 0);
	for (int stat = 0; stat < NR_STATS; stat++)
		put_number(object, names[stat], buf->stats.value[stat]);
	put_string(object, "ts_unit", buf->stats.in_usecs ? "us" : "ticks");
}

static void show_json(const struct report *report)
{
	json_t *root = begin_json(report), *array = put_array(root, "cpus");

	for (size_t i = 0; i < report->nr_cpus; i++) {
		json_t *object = add_object(array);

		put_number(object, "cpu", report->cpus[i].id);
		put_bool(object, "online", report->cpus[i].online);
		put_usage(put_object(object, "memory_kb"), &report->cpus[i].usage);
	}
	array = put_array(root, "instances");
	for_each_instance(inst, report) {
		json_t *object = add_object(array), *cpus;

		put_name(object, "name", inst->name);
		put_usage(object, &inst->usage);
		cpus = put_array(object, "cpus");
		for_each_buffer(buf, inst)
			put_buffer(add_object(cpus), buf);
	}
	print_json(root, false);
}

void show_cpus(const struct report *report, const struct options *opts)
{
	struct table table = TABLE(opts, columns, COL_INSTANCE);

	if (opts->output == OUTPUT_JSON) {
		show_json(report);
		return;
	}
	table_select(&table, DEFAULT_COLUMNS);
	for_each_instance(inst, report) {
		for_each_buffer(buf, inst)
			table_add(&table, cell, &(struct line){ opts, inst, buf });
	}
	if (!is_bare(opts)) {
		print_headline(report, opts);
		putchar('\n');
		print_memory(report, opts);
		putchar('\n');
	}
	table_print(&table);
	print_limits(report, opts);
}

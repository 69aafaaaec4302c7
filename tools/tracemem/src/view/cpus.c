// SPDX-License-Identifier: GPL-2.0
/*
 * "tracemem cpus": memory by CPU, and the counters of each CPU's buffers.
 */
#include "view/figure.h"

/* The counters are in the order of per_cpu/cpuN/stats. */
enum { NAME, CPU, SIZE, ENTRIES, OVERRUN, COMMIT, BYTES, OLDEST, NOW, DROPPED, READ, TS_UNIT };

static const struct figure list[] = {
	[NAME]	  = { "INSTANCE", KIND_TEXT, 0, NULL, NULL, "its name; / is the top level" },
	[CPU]	  = { "CPU", KIND_NUMBER, 0, "cpu", NULL, "the CPU" },
	[SIZE]	  = { "SIZE", KIND_KB, 0, "size_kb", NULL, "capacity; - without a buffer" },
	[ENTRIES] = { "ENTRIES", KIND_NUMBER, 0, "entries", NULL, "unread events" },
	[OVERRUN] = { "OVERRUN", KIND_NUMBER, 1, "overrun", NULL, "events that were overwritten" },
	[COMMIT]  = { "COMMIT", KIND_NUMBER, 7, "commit_overrun", NULL, "lost by nested writers" },
	[BYTES]	  = { "BYTES", KIND_NUMBER, 3, "bytes", NULL, "size of the unread events" },
	[OLDEST]  = { "OLDEST", KIND_NUMBER, 5, "oldest_ts", NULL,
		      "timestamp of the oldest event" },
	[NOW]	  = { "NOW", KIND_NUMBER, 6, "now_ts", NULL, "current timestamp" },
	[DROPPED] = { "DROPPED", KIND_NUMBER, 2, "dropped_events", NULL,
		      "events that found no room" },
	[READ]	  = { "READ", KIND_NUMBER, 4, "read_events", NULL, "events that were read" },
	[TS_UNIT] = { NULL, KIND_TEXT, 0, "ts_unit", NULL, NULL },
};

#define DEFAULT_COLUMNS	"INSTANCE,CPU,SIZE,ENTRIES,OVERRUN,COMMIT,BYTES,OLDEST,NOW,DROPPED,READ"

struct line {
	const struct instance	*inst;
	const struct buffer	*buf;
};

void list_cpu_columns(void)
{
	table_list(list, ARRAY_SIZE(list));
}

static struct value timestamp(u64 value, bool in_usecs)
{
	return cell_value(value, !in_usecs ? number_cell(value) :
			  format("%" PRIu64 ".%06" PRIu64, value / 1000000, value % 1000000));
}

static struct value get(int index, const void *thing)
{
	const struct line *line = thing;
	const struct buffer *buf = line->buf;

	switch (index) {
	case NAME:
		return text_value(line->inst->name);
	case CPU:
		return number_value(buf->cpu);
	case SIZE:
		return buf->allocated ? number_value(buf->size_kb) : cell_value(0, copy("-"));
	case OLDEST:
	case NOW:
		return timestamp(buf->stats.value[index - ENTRIES], buf->stats.in_usecs);
	case TS_UNIT:
		return text_value(buf->stats.in_usecs ? "us" : "ticks");
	default:
		return number_value(buf->stats.value[index - ENTRIES]);
	}
}

static const struct figures figures = FIGURES(list, get);

static void print_memory(const struct report *report, const struct options *opts)
{
	static const struct figure memory[] = {
		{ .column = "CPU", .kind = KIND_NUMBER },
		{ .column = "TOTAL", .kind = KIND_NUMBER },
		{ .column = "MAIN", .kind = KIND_NUMBER, .spare = 1 },
		{ .column = "SNAP", .kind = KIND_NUMBER, .spare = 2 },
		{ .column = "STATE" },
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
			put_figures(add_object(cpus), &figures, &(struct line){ inst, buf });
	}
	print_json(root, false);
}

void show_cpus(const struct report *report, const struct options *opts)
{
	struct table table = TABLE(opts, list, NAME);

	if (opts->output == OUTPUT_JSON) {
		show_json(report);
		return;
	}
	table_select(&table, DEFAULT_COLUMNS);
	for_each_instance(inst, report) {
		for_each_buffer(buf, inst)
			add_row(&table, &figures, &(struct line){ inst, buf });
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

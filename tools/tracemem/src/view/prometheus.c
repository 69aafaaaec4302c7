// SPDX-License-Identifier: GPL-2.0
/*
 * The text format of Prometheus. Dashboards depend on each name. The label is
 * trace_instance because Prometheus keeps "instance" for the machine.
 */
#include "base/text.h"
#include "view/prometheus.h"

static void family(const char *name, const char *type, const char *help)
{
	printf("# HELP tracemem_%s %s\n# TYPE tracemem_%s %s\n", name, help, name, type);
}

static void gauge(const char *name, const char *help, int64_t value)
{
	family(name, "gauge", help);
	printf("tracemem_%s %" PRId64 "\n", name, value);
}

static u64 used_bytes(const struct instance *inst)
{
	return instance_stat(inst, STAT_BYTES);
}

static u64 capacity_bytes(const struct instance *inst)
{
	return instance_capacity_kb(inst) * 1024;
}

static u64 overrun(const struct instance *inst)
{
	return instance_stat(inst, STAT_OVERRUN);
}

static u64 dropped(const struct instance *inst)
{
	return instance_stat(inst, STAT_DROPPED);
}

static u64 recording(const struct instance *inst)
{
	return inst->state == STATE_RECORDING;
}

static u64 holders(const struct instance *inst)
{
	return instance_processes(inst);
}

static const struct {
	const char	*name, *type, *help;
	u64		(*value)(const struct instance *inst);
} details[] = {
	{ "instance_capacity_bytes", "gauge", "Room for events, over all CPUs.", capacity_bytes },
	{ "instance_used_bytes", "gauge", "Size of the unread events.", used_bytes },
	{ "instance_overrun_events_total", "counter", "Events that were overwritten.", overrun },
	{ "instance_dropped_events_total", "counter", "Events that found no room.", dropped },
	{ "instance_recording", "gauge", "1 if the instance is recording.", recording },
	{ "instance_holders", "gauge", "Processes that have it open or mapped.", holders },
};

static void print_instances(const struct report *report)
{
	family("instance_memory_bytes", "gauge", "Memory of a tracing instance, by use.");
	for_each_instance(inst, report) {
		char *name = text_label(inst->name);

		for_each_key(key, &inst->usage)
			printf("tracemem_instance_memory_bytes{trace_instance=\"%s\",use=\"%s\"} %"
			       PRIu64 "\n", name, key_name(key), inst->usage.kb[key] * 1024);
		free(name);
	}
	for (size_t i = 0; i < ARRAY_SIZE(details) && report->procs.scanned; i++) {
		family(details[i].name, details[i].type, details[i].help);
		for_each_instance(inst, report) {
			char *name = text_label(inst->name);

			if (inst->buffers)
				printf("tracemem_%s{trace_instance=\"%s\"} %" PRIu64 "\n",
				       details[i].name, name, details[i].value(inst));
			free(name);
		}
	}
}

void prometheus_report(const struct report *report)
{
	family("source_info", "gauge", "Where the figures come from: kernel, module or estimate.");
	printf("tracemem_source_info{source=\"%s\"} 1\n", origin_name(report->origin));
	gauge("held_bytes", "All the memory that tracing holds.",
	      (int64_t)(report->usage.total * 1024));
	gauge("page_memory_bytes", "The part of it that /proc/meminfo does not show.",
	      (int64_t)(report->page_kb * 1024));
	family("memory_bytes", "gauge", "Memory that tracing holds, by use.");
	for_each_key(key, &report->usage)
		printf("tracemem_memory_bytes{use=\"%s\"} %" PRIu64 "\n", key_name(key),
		       report->usage.kb[key] * 1024);
	print_instances(report);
}

/* No name is in both outputs, so that one collector can take the two files. */
void prometheus_lost(const struct lost *lost)
{
	gauge("lost_ram_bytes", "Lost RAM by the formula of Android.", lost->lost_kb * 1024);
	family("lost_ram_explained_bytes", "gauge", "Lost RAM whose use is known.");
	for (int i = 0; i < NR_CAUSES; i++)
		printf("tracemem_lost_ram_explained_bytes{cause=\"%s\"} %" PRIu64 "\n",
		       lost_causes[i].name, lost->cause_kb[i] * 1024);
	gauge("lost_ram_unexplained_bytes", "The rest of lost RAM.", lost->unexplained_kb * 1024);
}

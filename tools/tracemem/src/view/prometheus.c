// SPDX-License-Identifier: GPL-2.0
/*
 * The text format of Prometheus. Dashboards depend on each name. The label is
 * trace_instance because Prometheus keeps "instance" for the machine.
 */
#include "base/text.h"
#include "model/tracers.h"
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
	{ "instance_holders", "gauge", "Processes seen to have it open or mapped.", holders },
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
	for (size_t i = 0; i < ARRAY_SIZE(details) && report->detailed; i++) {
		family(details[i].name, details[i].type, details[i].help);
		for_each_instance(inst, report) {
			char *name = text_label(inst->name);

			/* No holder that was seen is not the same as none. */
			if (inst->buffers && (details[i].value != holders || inst->nr_holders ||
					      procs_all_seen(&report->procs)))
				printf("tracemem_%s{trace_instance=\"%s\"} %" PRIu64 "\n",
				       details[i].name, name, details[i].value(inst));
			free(name);
		}
	}
}

static char *labels(const char *const names[3], const char *first, const char *second,
		    const char *third)
{
	const char *const values[] = { first, second, third };
	char *text = NULL;

	for (size_t i = 0; i < ARRAY_SIZE(values); i++) {
		char *value = text_label(values[i]);

		append(&text, ",", "%s=\"%s\"", names[i], value);
		free(value);
	}
	return text;
}

/* PIDs would start a series at each restart, so processes of one name are one series. */
static void print_holder_names(const struct report *report)
{
	static const char *const names[] = { "trace_instance", "command", "service" };
	struct strings series = {};

	for_each_instance(inst, report) {
		for (size_t i = 0; i < inst->nr_holders; i += process_holds(inst, i))
			strings_add(&series, labels(names, inst->name, inst->holders[i].comm,
						    inst->holders[i].service));
	}
	strings_sort(&series);
	family("instance_holder_info", "gauge", "A program that has the instance open or mapped.");
	for (size_t i = 0; i < series.count; i++)
		printf("tracemem_instance_holder_info{%s} 1\n", series.list[i]);
	strings_free(&series);
}

struct sample {
	char	*labels;
	u64	kb;
};

static int compare_samples(const void *left, const void *right)
{
	const struct sample *a = left, *b = right;

	return strcmp(a->labels, b->labels);
}

static void print_owners(const struct procs *procs)
{
	static const char *const names[] = { "tracer", "command", "name" };
	struct sample *samples = NULL;
	size_t count = 0;

	for_each_owner(owner, procs) {
		if (owner->kb || !owner->unsized)
			*APPEND(samples, count) = (struct sample){
				labels(names, tracer_kinds[owner->tracer].name, owner->comm,
				       owner->name),
				owner->kb,
			};
	}
	sort(samples, count, sizeof(*samples), compare_samples);
	family("tracer_owner_bytes", "gauge", "A tracer's memory by program, disk or session.");
	for (size_t i = 0; i < count; i++) {
		if (i + 1 < count && equal(samples[i].labels, samples[i + 1].labels))
			samples[i + 1].kb += samples[i].kb;
		else
			printf("tracemem_tracer_owner_bytes{%s} %" PRIu64 "\n", samples[i].labels,
			       samples[i].kb * 1024);
		free(samples[i].labels);
	}
	free(samples);
}

static void print_tracers(const struct report *report)
{
	gauge("holders_known", "1 if every process could be examined; else holders are unknown.",
	      procs_all_seen(&report->procs));
	gauge("all_tracers_bytes", "Memory that the tracers together hold, at least.",
	      (int64_t)(all_tracers_kb(report) * 1024));
	family("tracer_bytes", "gauge", "Each tracer's part of that.");
	printf("tracemem_tracer_bytes{tracer=\"ftrace\"} %" PRIu64 "\n", ftrace_kb(report) * 1024);
	for (int tracer = 0; tracer < NR_TRACERS; tracer++)
		printf("tracemem_tracer_bytes{tracer=\"%s\"} %" PRIu64 "\n",
		       tracer_kinds[tracer].name, tracer_kb(report, tracer) * 1024);
	print_owners(&report->procs);
}

void prometheus_report(const struct report *report)
{
	family("source_info", "gauge", "Where the figures come from: kernel, module or estimate.");
	printf("tracemem_source_info{source=\"%s\"} 1\n", origin_name(report->origin));
	gauge("held_bytes", "Memory that ftrace was measured to hold; see tracemem_lower_bound.",
	      (int64_t)(report->usage.total * 1024));
	gauge("lower_bound", "1 if some uses are not measured, so that it holds at least that.",
	      report_is_partial(report));
	gauge("page_memory_bytes", "The part of it that /proc/meminfo does not show.",
	      (int64_t)(report->page_kb * 1024));
	family("memory_bytes", "gauge", "Memory that tracing holds, by use.");
	for_each_key(key, &report->usage)
		printf("tracemem_memory_bytes{use=\"%s\"} %" PRIu64 "\n", key_name(key),
		       report->usage.kb[key] * 1024);
	print_instances(report);
	if (report->procs.scanned)
		print_tracers(report);
	if (report->detailed)
		print_holder_names(report);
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

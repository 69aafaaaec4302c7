// SPDX-License-Identifier: GPL-2.0
/*
 * About how much slab an instance, a probe or a histogram has to itself. Where
 * the kernel has a key, that is shared out. Else the sizes below are used, which
 * are those of 64-bit kernels with a distribution's options.
 */
#include "base/words.h"
#include "model/report.h"

#define NODE_BYTES		800	/* an inode and its dentry */
#define INSTANCE_NODES		130	/* an instance's files and options */
#define CPU_NODES		8	/* per_cpu/cpuN */
#define EVENT_NODES		7	/* an event's directory, where it is pinned */
#define EVENT_BYTES		200	/* an event's state in one instance */
#define SUBBUF_BYTES		64	/* a sub-buffer's descriptor */
#define PROBE_BYTES		1536
#define ELEMENT_BYTES		176	/* of a histogram with one key, with its tables */
#define DEFAULT_ELEMENTS	2048

static u64 event_node_bytes(const struct report *report)
{
	return report->no_eventfs ? EVENT_NODES * NODE_BYTES : 0;
}

/* What rmdir gives back besides the instance's row of instance_memory_kb. */
u64 instance_overhead_kb(const struct report *report, const struct instance *inst)
{
	u64 bytes = report->nr_events * EVENT_BYTES;

	if (!report->nr_events)
		return 0;
	if (has_key(&report->usage, KEY_TRACEFS))
		bytes += report->usage.kb[KEY_TRACEFS] * 1024 / (report->all_instances ?: 1);
	else
		bytes += (INSTANCE_NODES + CPU_NODES * report->nr_cpus) * NODE_BYTES +
			 report->nr_events * event_node_bytes(report);
	if (!has_key(&inst->usage, KEY_METADATA))
		bytes += inst->usage.total * 1024 / inst->subbuf_size * SUBBUF_BYTES;
	return bytes / 1024;
}

/* A pool has a page for each CPU. Kernels without eventfs are older than pools. */
static double probe_bytes(const struct report *report, size_t count, size_t pools)
{
	u64 pool = report->no_eventfs ? PROBE_BYTES : report->nr_cpus * report->page_size;

	return (double)(count * PROBE_BYTES + pools * pool);
}

/* Of @count probes, of which @pools are return probes. */
u64 probes_kb(const struct report *report, size_t count, size_t pools)
{
	u64 files = count * report->all_instances * (EVENT_BYTES + event_node_bytes(report));
	double bytes = probe_bytes(report, count, pools);
	size_t all_pools = 0;

	if (has_key(&report->usage, KEY_PROBES)) {
		for (size_t i = 0; i < report->nr_probes; i++)
			all_pools += report->probes[i].has_pool;
		bytes *= (double)report->usage.kb[KEY_PROBES] * 1024 /
			 probe_bytes(report, report->nr_probes, all_pools);
	}
	return (u64)(bytes / 1024) + files / 1024;
}

static u64 elements(const struct trigger *trigger)
{
	const char *size = strstr(trigger->text, ":size=");
	u64 count;

	return size && take(&size, ":size=") && take_number(&size, 1 << 24, &count) && count ?
	       count : DEFAULT_ELEMENTS;
}

u64 histogram_kb(const struct report *report, const struct trigger *trigger)
{
	const struct usage *usage = &report->usage;
	bool shareable = has_key(usage, KEY_HISTOGRAM_ELEMENTS) && !report->selected;
	u64 all = 0;

	for_each_instance(inst, report) {
		shareable &= inst->triggers_known;
		for_each_trigger(other, inst)
			all += trigger_is_histogram(other) ? elements(other) : 0;
	}
	if (!shareable || !all)
		return elements(trigger) * ELEMENT_BYTES / 1024;
	return (u64)((double)(usage->kb[KEY_HISTOGRAMS] + usage->kb[KEY_HISTOGRAM_ELEMENTS]) *
		     (double)elements(trigger) / (double)all);
}

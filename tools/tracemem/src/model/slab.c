// SPDX-License-Identifier: GPL-2.0
/*
 * About how much slab an instance, a probe or a histogram has to itself. The
 * sizes below are those of 64-bit kernels with a distribution's options.
 */
#include "base/words.h"
#include "model/slab.h"

#define NODE_BYTES		800	/* an inode and its dentry */
#define INSTANCE_NODES		130	/* an instance's files and options */
#define CPU_NODES		8	/* per_cpu/cpuN */
#define EVENT_NODES		7	/* an event's directory, where it is pinned */
#define EVENT_BYTES		200	/* an event's state in one instance */
#define SUBBUF_BYTES		64	/* a sub-buffer's descriptor */
#define FUNCTION_BYTES		32	/* an entry of a function filter */
#define PROBE_BYTES		640	/* half of that for a probe of an event */
#define ARGUMENT_BYTES		256
#define RETURN_BYTES		48	/* a call that a return probe follows */
#define AREA_BYTES		160	/* what vmalloc knows of an area */

static u64 event_node_bytes(const struct report *report)
{
	return report->no_eventfs ? EVENT_NODES * NODE_BYTES : 0;
}

/* What rmdir gives back, once the histograms have gone. */
struct price removal_price(const struct report *report, const struct instance *inst)
{
	const struct usage *usage = &report->usage;
	u64 bytes = report->nr_events * EVENT_BYTES + inst->nr_functions * FUNCTION_BYTES;
	bool histograms = !inst->triggers_known &&
			  (usage->kb[KEY_HISTOGRAMS] || !has_key(usage, KEY_HISTOGRAMS));

	if (has_key(usage, KEY_TRACEFS))
		bytes += usage->kb[KEY_TRACEFS] * 1024 / (report->all_instances ?: 1);
	else
		bytes += (INSTANCE_NODES + CPU_NODES * report->nr_cpus) * NODE_BYTES +
			 report->nr_events * event_node_bytes(report);
	if (!has_key(&inst->usage, KEY_METADATA))
		bytes += inst->usage.total * 1024 / inst->subbuf_size * SUBBUF_BYTES;
	return (struct price){ (int64_t)(inst->usage.total + bytes / 1024),
			       histograms || !report->nr_events ? AT_LEAST : ROUGH };
}

/* Since Linux 6.7 each CPU has its share of the calls, and a ring with room for all. */
static u64 pool_bytes(const struct report *report, u64 calls)
{
	u64 bytes = 16 + power_of_two(calls) * 8 + calls / report->nr_cpus * RETURN_BYTES;

	if (!calls || !report->object_pools)
		return calls * power_of_two(RETURN_BYTES);
	return report->nr_cpus *
	       (DIV_ROUND_UP(bytes, report->page_size) * report->page_size + AREA_BYTES);
}

u64 probe_bytes(const struct report *report, const struct probe *probe)
{
	return PROBE_BYTES / (probe->of_event ? 2 : 1) + probe->arguments * ARGUMENT_BYTES +
	       pool_bytes(report, probe->maxactive) +
	       report->all_instances * (EVENT_BYTES + event_node_bytes(report));
}

/* How many items the list after @start has, as in "keys=a,b:". */
static u64 items(const char *text, const char *start)
{
	const char *list = strstr(text, start);
	u64 count = 1;

	for (list = list ? list + 1 : ""; *list && *list != ':'; list++)
		count += *list == ',';
	return count;
}

/* If every key is a number. Strings, stacks and variables can make it ten times as much. */
static u64 least_histogram_kb(const struct report *report, const struct trigger *trigger)
{
	u64 word = less(report->header_size, sizeof(u64)), keys = items(trigger->text, ":keys=");
	u64 fields = keys + items(trigger->text, ":vals="), elements;
	const char *size = strstr(trigger->text, ":size=");

	if (!size || !take(&size, ":size=") || !take_number(&size, 1 << 24, &elements))
		return 0;
	/* Its tables take five words for each element, and its own structures twelve. */
	return elements * (17 * word + 8 * keys + 16 * fields) / 1024;
}

/*
 * The kernel says only what all histograms take. Whatever that is above their least
 * could be any one's, so it must be small beside the one that is priced.
 */
struct price histogram_price(const struct report *report, const struct trigger *trigger)
{
	const struct usage *usage = &report->usage;
	u64 all_kb = usage->kb[KEY_HISTOGRAMS] + usage->kb[KEY_HISTOGRAM_ELEMENTS];
	u64 kb = least_histogram_kb(report, trigger), open_kb = less(all_kb, report->histogram_kb);

	/* It stays for as long as any of its name does. */
	if (histogram_is_named(trigger) && report->named_histograms > 1)
		return (struct price){ 0, AT_LEAST };
	if (!has_key(usage, KEY_HISTOGRAM_ELEMENTS))
		return (struct price){ (int64_t)kb, AT_LEAST };
	if (report->histograms == 1 && !report->triggers_unseen)
		return (struct price){ (int64_t)all_kb, ROUGH };
	return (struct price){ (int64_t)kb, open_kb <= kb / 4 && report->named_histograms < 2 ?
					    ROUGH : AT_LEAST };
}

/* Keep what advice must know of the instances that --instance will leave out. */
void report_note_events(struct report *report)
{
	for_each_instance(inst, report) {
		for (size_t i = 0; report->nr_probes && i < inst->events.count; i++)
			strings_add(&report->enabled, copy(inst->events.list[i]));
		report->triggers_unseen |= inst->buffers && !inst->triggers_known;
		for_each_trigger(trigger, inst) {
			if (!trigger_is_histogram(trigger))
				continue;
			report->histograms++;
			report->named_histograms += histogram_is_named(trigger);
			report->histogram_kb += least_histogram_kb(report, trigger);
		}
	}
	strings_sort(&report->enabled);
}

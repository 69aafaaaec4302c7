// SPDX-License-Identifier: GPL-2.0
/*
 * The tracers besides ftrace. Each is a row here, and a file in read/tracers/.
 */
#include "model/tracers.h"

const struct tracer_kind tracer_kinds[NR_TRACERS] = {
	[TRACER_PERF]	  = { "perf",	  "perf rings",	"buffer",  "",			 -1 },
	[TRACER_BPF]	  = { "bpf",	  "BPF rings",	"buffer",  "pinned or attached", -1 },
	[TRACER_BPF_MAPS] = { "bpf_maps", "BPF maps",	"map",	   "pinned or attached", -1 },
	[TRACER_BLKTRACE] = { "blktrace", "blktrace",	"disk",	   "left behind", KEY_BLKTRACE },
	[TRACER_LTTNG]	  = { "lttng",	  "LTTng",	"session", "",			 -1 },
};

int tracer_find(const char *name)
{
	for (int tracer = 0; tracer < NR_TRACERS; tracer++) {
		if (equal(tracer_kinds[tracer].name, name))
			return tracer;
	}
	return -1;
}

/* Whether trace_stats/ has counted it, so that it must not be added again. */
bool tracer_in_total(const struct report *report, enum tracer tracer)
{
	int key = tracer_kinds[tracer].key;

	return key >= 0 && has_key(&report->usage, key);
}

u64 tracer_kb(const struct report *report, enum tracer tracer)
{
	u64 kb = 0;

	if (tracer_in_total(report, tracer))
		return report->usage.kb[tracer_kinds[tracer].key];
	for_each_owner(owner, &report->holdings)
		kb += owner->tracer == tracer ? owner->kb : 0;
	return kb;
}

/* The total, less what it has of other tracers. */
u64 ftrace_kb(const struct report *report)
{
	u64 kb = report->usage.total;

	for (int tracer = 0; tracer < NR_TRACERS; tracer++)
		kb = less(kb, tracer_in_total(report, tracer) ? tracer_kb(report, tracer) : 0);
	return kb;
}

u64 all_tracers_kb(const struct report *report)
{
	u64 kb = ftrace_kb(report);

	for (int tracer = 0; tracer < NR_TRACERS; tracer++)
		kb += tracer_kb(report, tracer);
	return kb;
}

bool is_abandoned_blktrace(const struct holdings *holdings, const struct owner *owner)
{
	return owner->tracer == TRACER_BLKTRACE && *owner->name && !owner->pid &&
	       holders_known(holdings);
}

/* "perf[80], 4 buffers" or "sda, blktrace[81]", not yet escaped */
char *owner_label(const struct holdings *holdings, const struct owner *owner)
{
	const struct tracer_kind *kind = &tracer_kinds[owner->tracer];
	char *label = *owner->name ? copy(owner->name) : NULL;

	if (owner->pid)
		append(&label, ", ", "%s[%d]", owner->comm, owner->pid);
	else if (!holders_known(holdings) || (kind->key >= 0 && !*owner->name))
		append(&label, ", ", "process unknown");
	else
		append(&label, ", ", "no process (%s)", kind->orphan);
	if (!*owner->name && !owner->unsized)
		append(&label, ", ", "%zu %s%s", owner->count, kind->unit, plural(owner->count));
	return label;
}

// SPDX-License-Identifier: GPL-2.0
/*
 * The tracers besides ftrace. Each is a row here, and a file in read/tracers/.
 */
#include "base/text.h"
#include "model/tracers.h"

#define NOT_TRACING	"not tracing's"

const struct tracer_kind tracer_kinds[NR_TRACERS] = {
	[TRACER_PERF] = { "perf", "perf rings", "buffer", -1, CAUSE_PERF, NULL },
	[TRACER_PERF_COUNTERS] = { "perf_counters", "perf counters", "counter", -1, -1, NULL },
	[TRACER_BPF] = { "bpf", "BPF rings", "buffer", -1, CAUSE_BPF, NULL },
	[TRACER_BPF_ARENAS] = { "bpf_arenas", "BPF arenas", "arena", -1, CAUSE_BPF, NULL },
	[TRACER_BPF_MAPS] = { "bpf_maps", "BPF maps", "map", -1, -1, NULL },
	[TRACER_BPF_PROGRAMS] = { "bpf_programs", "BPF programs", "program", -1, -1, NULL },
	[TRACER_BLKTRACE] = { "blktrace", "blktrace", "disk", KEY_BLKTRACE, CAUSE_BLKTRACE, NULL },
	[TRACER_LTTNG] = { "lttng", "LTTng", "session", -1, CAUSE_LTTNG, NULL },
	[TRACER_SYSTEMTAP] = { "systemtap", "SystemTap", "module", -1, CAUSE_SYSTEMTAP, NULL },
	[OTHER_BPF] = { "other_bpf", "BPF rings", "buffer", -1, CAUSE_BPF, NOT_TRACING },
	[OTHER_BPF_ARENAS] = { "other_bpf_arenas", "BPF arenas", "arena", -1, CAUSE_BPF,
			       NOT_TRACING },
	[OTHER_BPF_MAPS] = { "other_bpf_maps", "BPF maps", "map", -1, -1, NOT_TRACING },
	[OTHER_BPF_PROGRAMS] = { "other_bpf_programs", "BPF programs", "program", -1, -1,
				 NOT_TRACING },
	[OTHER_LTTNG] = { "lttng_user", "LTTng", "buffer", -1, -1, "user space, in Shmem" },
};

int tracer_find(const char *name)
{
	for (int tracer = 0; tracer < NR_TRACERS; tracer++) {
		if (equal(tracer_kinds[tracer].name, name))
			return tracer;
	}
	return -1;
}

bool tracer_sought(const struct holdings *holdings, enum tracer tracer)
{
	return holdings->sought >> tracer & 1;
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
		kb += tracer_kinds[tracer].outside ? 0 : tracer_kb(report, tracer);
	return kb;
}

bool is_abandoned_blktrace(const struct holdings *holdings, const struct owner *owner)
{
	return owner->tracer == TRACER_BLKTRACE && *owner->name && !owner->who.pid &&
	       holders_known(holdings);
}

static char *keeper_label(const struct holdings *holdings, const struct owner *owner)
{
	int cause = tracer_kinds[owner->tracer].cause;
	bool relay = cause == CAUSE_BLKTRACE || cause == CAUSE_SYSTEMTAP;

	if (owner->who.pid)
		return who_label(&owner->who);
	if (!owner->count)
		return copy("all disks together");
	if (!holders_known(holdings) || owner->untraced || (relay && !*owner->name))
		return copy("process unknown");
	return format("no process (%s)",
		      relay ? "left behind" : *owner->name ? "pinned" : "pinned or attached");
}

/* "perf[80], 4 buffers" or "sda, blktrace[81]", not yet escaped */
char *owner_label(const struct holdings *holdings, const struct owner *owner)
{
	const struct tracer_kind *kind = &tracer_kinds[owner->tracer];
	char *label = *owner->name ? copy(owner->name) : NULL;
	char *keeper = keeper_label(holdings, owner), *capacity = text_size(owner->capacity_kb);

	append(&label, ", ", "%s", keeper);
	if (owner->count > 1 || (owner->count && !*owner->name && owner->kb))
		append(&label, ", ", "%" PRIu64 " %s%s", owner->count, kind->unit,
		       plural(owner->count));
	if (owner->unsized && owner->kb)
		append(&label, "; ", "a lower bound");
	if (owner->capacity_kb)
		append(&label, "; ", "capacity %s", capacity);
	if (kind->outside)
		append(&label, "; ", "%s", kind->outside);
	free(capacity);
	free(keeper);
	return label;
}

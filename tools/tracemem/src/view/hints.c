// SPDX-License-Identifier: GPL-2.0
/*
 * What "tracemem advise" says of memory for which it has no command.
 */
#include "base/text.h"
#include "model/tracers.h"
#include "view/hints.h"

#define MAX_OWNERS	10

static const char *remedy(const struct owner *owner)
{
	if (owner->who.pid)
		return "It goes when that program ends its trace.";
	if (owner->tracer == TRACER_BLKTRACE)
		return "As root on the host, with debugfs mounted, this tells more.";
	if (owner->tracer == TRACER_SYSTEMTAP)
		return "It goes when 'staprun -d' unloads that module.";
	return "'bpftool' tells more.";
}

static void add_owners(const struct holdings *holdings, struct strings *list)
{
	size_t count = 0;

	for_each_owner(owner, holdings) {
		const struct tracer_kind *kind = &tracer_kinds[owner->tracer];
		char *size, *label;

		if (is_abandoned_blktrace(holdings, owner) || owner->kb < WORTH_KB ||
		    (kind->outside && owner->tracer != OTHER_LTTNG) || count++ >= MAX_OWNERS)
			continue;
		size = text_size(owner->kb);
		label = owner_label(holdings, owner);
		strings_add(list,
			    format("%s of %s: %s. %s", size, kind->label, label, remedy(owner)));
		free(label);
		free(size);
	}
}

static void add_keys(const struct report *report, struct strings *list)
{
	static const char *const hints[KNOWN_KEYS] = {
		[KEY_OTHER_BUFFERS] =
			"belongs to a module such as ring_buffer_benchmark, and goes when that "
			"is unloaded.",
		[KEY_REMOTE_BUFFERS] = "belongs to a trace remote; see remotes/ in tracefs.",
		[KEY_FUNCTIONS] =
			"stays until a reboot, even when the profiler and the function tracers "
			"are off.",
		[KEY_PERSISTENT] =
			"was reserved by reserve_mem= or memmap= on the kernel's command line; "
			"change it there.",
		[KEY_BACKUP] = "is a copy of the last boot's trace, and goes with its instance.",
		[KEY_FUNCTION_FILTERS] =
			"goes when set_ftrace_filter, set_ftrace_notrace and set_graph_function "
			"are emptied. End the tracer first, or it will trace every function.",
		[KEY_GRAPH_STACKS] =
			"stays after the graph tracer has ended. Each thread's part goes when "
			"that thread does.",
		[KEY_TGID_MAP] = "stays until a reboot, even when record-tgid is off.",
	};

	for (int key = 0; key < KNOWN_KEYS; key++) {
		char *size;

		if (!hints[key] || report->usage.kb[key] < WORTH_KB)
			continue;
		size = text_size(report->usage.kb[key]);
		strings_add(list, format("%s of %s %s", size, key_name(key), hints[key]));
		free(size);
	}
	if (report->triggers_unseen && report->usage.kb[KEY_HISTOGRAMS])
		strings_add(list, copy("Not every event was searched for histograms. To remove "
				       "one, append it to its trigger file after a !."));
}

/* Why there is less history than --seconds asks for. */
static char *shortfall(const struct report *report, const struct histories *history)
{
	char *wanted, *fits, *available, *text;

	if (!report->mem.available)
		return copy("How much memory is available is unknown, so no step takes more.");
	wanted = text_duration(history->wanted_seconds);
	fits = text_duration(history->fitting_seconds);
	available = text_size(report->mem.available);
	text = format("There is no room for %s of history: with their snapshots, the buffers would "
		      "take half of the %s that is available, or more. %s would fit, and no step "
		      "asks for more.", wanted, available, fits);
	free(available);
	free(fits);
	free(wanted);
	return text;
}

/* A paragraph each, not yet escaped. */
struct strings hints_for(const struct report *report, const struct plan *plan, double seconds)
{
	struct strings list = {};

	if (seconds > plan->history.fitting_seconds)
		strings_add(&list, shortfall(report, &plan->history));
	if (!report->selected) {
		add_owners(&report->holdings, &list);
		add_keys(report, &list);
	}
	return list;
}

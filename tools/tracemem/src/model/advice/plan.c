// SPDX-License-Identifier: GPL-2.0
/*
 * What could be done to give memory back. This only writes commands down.
 */
#include "model/advice/planner.h"
#include "model/tracers.h"

#define DEFAULT_SECONDS		60
#define MAX_OWNER_HINTS		10

/* saved_cmdlines as booted, and the largest size that the kernel takes */
#define CMDLINES_DEFAULT	128
#define CMDLINES_DEFAULT_KB	256
#define CMDLINES_MAX		32768

/* Many small instances are worth removing together. */
static u64 abandoned_kb(struct planner *p)
{
	u64 kb = 0;

	for_each_instance(inst, p->report) {
		p->inst = inst;
		kb += is_abandoned(p) ? removal_kb(p) : 0;
	}
	return kb;
}

static void advise_instance(const struct planner *p, bool wants_seconds, bool removes)
{
	const struct history *history = NULL;

	if (p->inst->state == STATE_RECORDING)
		history = measure_history(p);
	advise_histograms(p);
	if (p->inst->reserved)
		return;
	if (!is_abandoned(p))
		advise_buffers(p, wants_seconds ? history : NULL);
	else if (removes)
		advise_remove(p);
}

/* The names belong to every trace, so the table can shrink safely only if there is none. */
static void advise_cmdlines(const struct planner *p)
{
	u64 kb = less(p->report->usage.kb[KEY_CMDLINES], CMDLINES_DEFAULT_KB);
	u64 size = p->report->saved_cmdlines;
	bool in_use = !holders_known(&p->report->holdings);
	struct advice *advice;

	if (kb < WORTH_KB || !size)
		return;
	for_each_instance(inst, p->report)
		in_use |= inst->state != STATE_IDLE || inst->nr_holders || inst->events.count ||
			  inst->usage.kb[KEY_SNAPSHOT] >= WORTH_KB;
	advice = begin_step(p, in_use ? RISKY : SAFE, "shrink_cmdlines",
			    "Shrink the table of task names", (int64_t)kb);
	strings_add(&advice->commands, write_number(p, CMDLINES_DEFAULT, "saved_cmdlines_size"));
	advice->destroys = copy("the saved names: recorded events show their task as <...>");
	strings_add(&advice->undo, write_number(p, size < CMDLINES_MAX ? size : CMDLINES_MAX,
						"saved_cmdlines_size"));
}

static void advise_blktrace(const struct planner *p, const struct owner *owner)
{
	char *device = format("/dev/%s", owner->name), *disk = text_utf8(owner->name);
	char *title = format("End the block trace of %s, whose blktrace has gone", disk), *word;
	struct advice *advice = begin_step(p, SAFE, "end_blktrace", title, (int64_t)owner->kb);

	/* The kernel has cciss!c0d0 for /dev/cciss/c0d0. */
	for (char *mark = device; (mark = strchr(mark, '!'));)
		*mark = '/';
	word = text_shell(device);
	strings_add(&advice->commands, format("blktrace -d %s -k", word));
	advice->rough = owner->unsized || p->report->holdings.averaged;
	advice->destroys = copy("the events that no process is left to read");
	free(word);
	free(title);
	free(disk);
	free(device);
}

static void advise_tracers(const struct planner *p)
{
	const struct holdings *holdings = &p->report->holdings;
	size_t hints = 0;

	for_each_owner(owner, holdings) {
		char *size, *bytes, *label;

		if (owner->tracer == TRACER_BLKTRACE && *owner->name && !owner->pid &&
		    holders_known(holdings)) {
			advise_blktrace(p, owner);
			continue;
		}
		if (owner->kb < WORTH_KB || hints++ >= MAX_OWNER_HINTS)
			continue;
		size = text_size(owner->kb);
		bytes = owner_label(holdings, owner);
		label = text_utf8(bytes);
		strings_add(&p->plan->hints,
			    format("%s of %s: %s. %s", size, tracer_kinds[owner->tracer].label,
				   label, owner->pid ? "It goes when that program ends its trace." :
				   owner->tracer != TRACER_BLKTRACE ? "'bpftool map' lists them." :
				   "As root on the host, with debugfs mounted, this tells more."));
		free(label);
		free(bytes);
		free(size);
	}
}

static void add_hints(const struct report *report, struct plan *plan)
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
		strings_add(&plan->hints, format("%s of %s %s", size, key_name(key), hints[key]));
		free(size);
	}
	for_each_instance(inst, report) {
		if (inst->buffers && !inst->triggers_known && report->usage.kb[KEY_HISTOGRAMS]) {
			strings_add(&plan->hints,
				    copy("Not every event was searched for histograms. To remove "
					 "one, append it to its trigger file with a ! in front."));
			break;
		}
	}
}

/* @seconds is the history that recording instances should keep, or 0. */
void plan_make(const struct report *report, double seconds, struct plan *plan)
{
	struct planner p = { report, NULL, plan };
	bool removes = abandoned_kb(&p) >= WORTH_KB;

	*plan = (struct plan){ .seconds = seconds > 0 ? seconds : DEFAULT_SECONDS };
	for_each_instance(inst, report) {
		p.inst = inst;
		if (inst->buffers)
			advise_instance(&p, seconds > 0, removes);
	}
	p.inst = NULL;
	if (report->selected)
		return;
	advise_cmdlines(&p);
	advise_probes(&p);
	advise_tracers(&p);
	add_hints(report, plan);
}

static void free_steps(struct steps *steps)
{
	for (size_t i = 0; i < steps->count; i++) {
		struct advice *advice = &steps->list[i];

		free(advice->title);
		free(advice->destroys);
		free(advice->note);
		strings_free(&advice->commands);
		strings_free(&advice->blockers);
		strings_free(&advice->undo);
	}
	free(steps->list);
}

void plan_free(struct plan *plan)
{
	free_steps(&plan->safe);
	free_steps(&plan->risky);
	while (plan->nr_kept)
		free(plan->kept[--plan->nr_kept].reason);
	free(plan->kept);
	free(plan->history);
	strings_free(&plan->hints);
}

// SPDX-License-Identifier: GPL-2.0
/*
 * What could be done to give memory back. This only writes commands down.
 */
#include "model/advice/planner.h"
#include "model/tracers.h"

/* saved_cmdlines as booted, and the largest size that the kernel takes */
#define CMDLINES_DEFAULT	128
#define CMDLINES_DEFAULT_KB	256
#define CMDLINES_MAX		32768

static void advise_cmdlines(struct planner *p)
{
	u64 kb = less(p->report->usage.kb[KEY_CMDLINES], CMDLINES_DEFAULT_KB);
	u64 size = p->report->saved_cmdlines;
	struct step *step;

	if (kb < WORTH_KB || !size)
		return;
	step = begin_step(p, SHRINK_CMDLINES, (struct price){ (int64_t)kb, EXACT });
	add_write(&step->commands, p, "saved_cmdlines_size", "%d", CMDLINES_DEFAULT);
	remark(&step->destroys, "the saved names: recorded events show their task as <...>");
	add_write(&step->undo, p, "saved_cmdlines_size", "%" PRIu64,
		  size < CMDLINES_MAX ? size : CMDLINES_MAX);
}

/* The mean of traces that differ says nothing of this one. */
static void advise_blktrace(struct planner *p, const struct owner *owner)
{
	bool sized = !owner->unsized && !p->report->holdings.averaged;
	struct price price = { sized ? (int64_t)owner->kb : 0, sized ? EXACT : AT_LEAST };
	struct step *step = begin_step(p, END_BLKTRACE, price);
	char *device = format("/dev/%s", owner->name), *word;

	/* The kernel has cciss!c0d0 for /dev/cciss/c0d0. */
	for (char *mark = device; (mark = strchr(mark, '!'));)
		*mark = '/';
	word = text_shell(device);
	step->subject = copy(owner->name);
	strings_add(&step->commands, format("blktrace -d %s -k", word));
	remark(&step->destroys, "the events that no process is left to read");
	free(word);
	free(device);
}

/* @seconds is the history that recording instances should keep, or 0. */
void plan_make(const struct report *report, double seconds, struct plan *plan)
{
	struct planner p = { report, NULL, plan, 0 };
	size_t recordings = 0;

	*plan = (struct plan){ .history = histories_make(report, seconds) };
	for_each_instance(inst, report) {
		struct planner own = { report, inst, plan, 0 };
		bool resizes = seconds > 0 && inst->state == STATE_RECORDING;

		advise_histograms(&own);
		if (inst->buffers && !inst->reserved)
			advise_buffers(&own, resizes ? &plan->history.list[recordings] : NULL);
		recordings += resizes;
	}
	if (!report->selected) {
		advise_cmdlines(&p);
		advise_probes(&p);
		for_each_owner(owner, &report->holdings) {
			if (is_abandoned_blktrace(&report->holdings, owner))
				advise_blktrace(&p, owner);
		}
	}
	order_steps(plan);
}

void plan_free(struct plan *plan)
{
	while (plan->nr_steps) {
		struct step *step = &plan->steps[--plan->nr_steps];

		free(step->subject);
		strings_free(&step->commands);
		strings_free(&step->undo);
		strings_free(&step->destroys);
		strings_free(&step->notes);
		strings_free(&step->blockers);
	}
	free(plan->steps);
	while (plan->nr_kept)
		free(plan->kept[--plan->nr_kept].reason);
	free(plan->kept);
	free(plan->history.list);
}

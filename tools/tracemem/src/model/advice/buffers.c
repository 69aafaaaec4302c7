// SPDX-License-Identifier: GPL-2.0
/*
 * Advice on an instance's buffers. A step is safe only if nobody holds the
 * instance, nothing feeds it and no event is lost. A held one gets no step that
 * could stop or empty it, not even a risky one.
 */
#include "model/advice/planner.h"

#define MAX_NAMED	3
#define MAX_UNDO_EVENTS	16

static bool is_top(const struct planner *p)
{
	return equal(p->inst->name, "/");
}

static bool is_fed(const struct instance *inst)
{
	return inst->events.count || inst->nr_triggers || !equal(inst->tracer, "nop");
}

/* Every Android app keeps the top level's trace_marker open, whether or not it is on. */
static bool is_held(const struct planner *p)
{
	for (size_t i = 0; i < p->inst->nr_holders; i++) {
		if (!is_top(p) || p->inst->on || !after(p->inst->holders[i].file, "trace_marker"))
			return true;
	}
	return false;
}

bool may_be_held(const struct planner *p)
{
	return is_held(p) || !holders_known(&p->report->holdings);
}

static u64 spare_snapshot_kb(const struct planner *p)
{
	return less(p->inst->usage.kb[KEY_SNAPSHOT],
		    instance_cpus(p->inst) * smallest_buffer_kb(p->report));
}

/* A shrink takes the empty sub-buffers first. Large events can leave each half unused. */
static bool events_fit(const struct instance *inst, u64 size_kb)
{
	for_each_buffer(buf, inst) {
		u64 bytes = buf->stats.value[STAT_BYTES];

		if (buf->stats.value[STAT_ENTRIES] && bytes + inst->subbuf_size > size_kb * 512)
			return false;
	}
	return true;
}

/* In discard mode, a recording with less room ends sooner. */
static bool shrinks_unnoticed(const struct planner *p, u64 size_kb)
{
	const struct instance *inst = p->inst;

	return !may_be_held(p) && events_fit(inst, size_kb) && !spare_snapshot_kb(p) &&
	       !instance_awaits_snapshot(inst) &&
	       !(inst->state == STATE_RECORDING && inst->mode == MODE_DISCARD);
}

static char *describe_events(const struct instance *inst, const char *which)
{
	u64 entries = instance_stat(inst, STAT_ENTRIES);

	return format("%s %" PRIu64 " unread event%s", which, entries, plural(entries));
}

/*
 * An estimate cannot see a snapshot, and one of the smallest size takes no more
 * than a freed one. Its events would go with a shrink or a removal, so there the
 * command looks for itself.
 */
static void add_guarded(const struct planner *p, struct advice *advice, char *command)
{
	bool unseen = p->report->rows_estimated || p->inst->usage.kb[KEY_BUFFERS] <= cost_kb(p, 1);
	char *line;

	if (!unseen || !p->inst->snapshot_file) {
		strings_add(&advice->commands, command);
		return;
	}
	line = command_on(p, "grep -q '^# . Snapshot is freed'", "snapshot");
	append(&line, " && ", "%s", command);
	strings_add(&advice->commands, line);
	append(&advice->note, " ", "The command does nothing if there is a snapshot.");
	free(command);
}

static void undo_size(const struct planner *p, struct advice *advice)
{
	const struct buffer *first = NULL;
	char file[64];

	for_each_buffer(buf, p->inst) {
		if (!buf->allocated || (first && buf->size_kb == first->size_kb))
			continue;
		snprintf(file, sizeof(file), "per_cpu/cpu%d/buffer_size_kb", buf->cpu);
		strings_add(&advice->undo,
			    write_number(p, buf->size_kb, first ? file : "buffer_size_kb"));
		first = first ?: buf;
	}
}

static void undo_feeds(const struct planner *p, struct advice *advice)
{
	const struct instance *inst = p->inst;
	char *events = NULL;

	if (!equal(inst->tracer, "nop"))
		strings_add(&advice->undo, write_to(p, inst->tracer, "current_tracer"));
	/* set_event also lists an event that only has a trigger, and undo would enable it. */
	if (inst->events.count > MAX_UNDO_EVENTS || inst->nr_triggers) {
		append(&advice->note, " ", "Undo does not set its events up again.");
		return;
	}
	for (size_t i = 0; i < inst->events.count; i++) {
		append(&events, " ", "%s", inst->events.list[i]);
		*strrchr(events, '/') = ':';
	}
	if (events)
		strings_add(&advice->undo, write_to(p, events, "set_event"));
	free(events);
}

/* Return how much it frees. */
static u64 advise_snapshot(const struct planner *p)
{
	const struct instance *inst = p->inst;
	/* Any write to the file first gives an unused main buffer its full size. */
	u64 expansion = inst->expanded_kb ?
			less(cost_kb(p, inst->expanded_kb), inst->usage.kb[KEY_BUFFERS]) : 0;
	u64 kb = less(spare_snapshot_kb(p), expansion);
	struct advice *advice;

	if (kb < WORTH_KB)
		return 0;
	if (tracer_uses_snapshot(inst->tracer)) {
		advice = begin_step(p, RISKY, "end_tracer", "End the latency tracer of",
				    (int64_t)kb);
		strings_add(&advice->commands, write_to(p, "nop", "current_tracer"));
		strings_add(&advice->undo, write_to(p, inst->tracer, "current_tracer"));
		advice->destroys = copy("the trace of the worst latency, and the unread events");
		advice->note = copy("The tracer uses the snapshot, which cannot be freed under "
				    "it.");
		return kb;
	}
	if (instance_awaits_snapshot(inst) || !inst->triggers_known) {
		keep(p, format("Its snapshot must stay, as a trigger %s armed to take one. Without "
			       "it, the kernel stops the recording when that fires.",
			       inst->triggers_known ? "is" : "may be"));
		return 0;
	}
	advice = begin_step(p, RISKY, "free_snapshot", "Free the snapshot of", (int64_t)kb);
	advice->destroys = copy("the events in the snapshot, which someone may have taken to read "
				"later");
	/* Taking one first cures a stuck snapshot, but costs the main buffer's events. */
	if (inst->state == STATE_IDLE)
		strings_add(&advice->commands, write_to(p, "1", "snapshot"));
	else
		advice->note = copy("If this frees nothing, the snapshot is stuck: write 1 to "
				    "the file and then 0, which also destroys the main buffer's "
				    "events.");
	strings_add(&advice->commands, write_to(p, "0", "snapshot"));
	strings_add(&advice->undo, write_to(p, "1", "snapshot"));
	return kb;
}

static struct advice *begin_resize(const struct planner *p, enum safety risk, const char *action,
				   const char *title, u64 size_kb)
{
	int64_t kb = (int64_t)p->inst->usage.kb[KEY_BUFFERS] - (int64_t)cost_kb(p, size_kb);
	struct advice *advice = begin_step(p, risk, action, title, kb);

	add_blockers(advice, "trace");
	if (spare_snapshot_kb(p)) {
		advice->note = copy("A snapshot that has not been freed by then is resized too.");
		if (!advice->blockers.count)
			add_blockers(advice, "snapshot");
	}
	undo_size(p, advice);
	return advice;
}

static void finish_shrink(const struct planner *p, struct advice *advice, enum safety risk,
			  u64 size_kb)
{
	char *command = write_number(p, size_kb, "buffer_size_kb");

	if (risk == SAFE)
		add_guarded(p, advice, command);
	else
		strings_add(&advice->commands, command);
	if (!events_fit(p->inst, size_kb)) {
		char *events = describe_events(p->inst, "what no longer fits of its");

		append(&advice->destroys, "; ", "%s", events);
		free(events);
	}
	if (spare_snapshot_kb(p))
		append(&advice->destroys, "; ", "what no longer fits in its snapshot");
	if (!advice->destroys)
		advice->destroys = copy(risk == SAFE ? "nothing" :
					"room that someone may have set aside for a trace");
}

/*
 * The top level outlives its users, so it is left as the next one expects it: on,
 * of the default size, and with nothing running into it.
 */
static void advise_default_size(const struct planner *p)
{
	const struct instance *inst = p->inst;
	u64 size_kb = p->report->default_kb;
	bool stop = is_fed(inst);
	enum safety risk = !stop && shrinks_unnoticed(p, size_kb) ? SAFE : RISKY;
	struct advice *advice;

	if (less(inst->usage.kb[KEY_BUFFERS], cost_kb(p, size_kb)) < WORTH_KB)
		return;
	advice = begin_resize(p, risk, stop ? "stop" : "shrink",
			      stop ? "End the trace and restore the default size of" :
				     "Restore the default size of", size_kb);
	if (stop) {
		if (!equal(inst->tracer, "nop"))
			strings_add(&advice->commands, write_to(p, "nop", "current_tracer"));
		if (inst->events.count)
			strings_add(&advice->commands, command_on(p, "echo >", "set_event"));
		advice->destroys = format("a recording that someone may come back for%s",
					  equal(inst->tracer, "nop") ? "" : ", and its events");
		undo_feeds(p, advice);
		append(&advice->note, " ", "To keep it recording with less, use --seconds.");
	}
	finish_shrink(p, advice, risk, size_kb);
}

static void advise_seconds(const struct planner *p, const struct history *history)
{
	u64 size_kb = is_top(p) && history->wanted_size_kb < p->report->default_kb ?
		      p->report->default_kb : history->wanted_size_kb;
	u64 now = p->inst->usage.kb[KEY_BUFFERS], then = cost_kb(p, size_kb), largest_kb;
	char *duration, *title;
	struct advice *advice;
	enum safety risk;
	bool grows;

	/* With uneven sizes, more memory in all can still be less for one CPU. */
	instance_size_kb(p->inst, &largest_kb);
	grows = size_kb >= largest_kb;
	risk = grows || shrinks_unnoticed(p, size_kb) ? SAFE : RISKY;
	if (then > now ? history->seconds >= p->plan->seconds : now - then < WORTH_KB)
		return;
	if (!grows && may_be_held(p))
		return;
	duration = text_duration(p->plan->seconds);
	title = format("Keep %s of history in", duration);
	advice = begin_resize(p, risk, "resize", title, size_kb);
	if (grows) {
		strings_add(&advice->commands, write_number(p, size_kb, "buffer_size_kb"));
		advice->destroys = copy("nothing");
	} else {
		finish_shrink(p, advice, risk, size_kb);
	}
	free(title);
	free(duration);
}

/* rmdir also succeeds on an instance that someone needs, so ask for little doubt. */
bool is_abandoned(const struct planner *p)
{
	const struct instance *inst = p->inst;

	return inst->buffers && !inst->reserved && !is_top(p) && inst->state == STATE_IDLE &&
	       !is_fed(inst) && !may_be_held(p) && !spare_snapshot_kb(p);
}

u64 removal_kb(const struct planner *p)
{
	return p->inst->usage.total + instance_overhead_kb(p->report, p->inst);
}

static struct advice *begin_removal(const struct planner *p, enum safety risk, const char *action,
				    const char *title, u64 kb)
{
	struct advice *advice = begin_step(p, risk, action, title, (int64_t)kb);

	advice->rough = removal_kb(p) != p->inst->usage.total;
	advice->note = copy("If rmdir says busy, the kernel made it and needs it.");
	strings_add(&advice->undo, command_on(p, "mkdir", ""));
	if (p->inst->subbuf_size != p->report->page_size)
		strings_add(&advice->undo,
			    write_number(p, p->inst->subbuf_size / 1024, "buffer_subbuf_size_kb"));
	undo_size(p, advice);
	return advice;
}

void advise_remove(const struct planner *p)
{
	struct advice *advice = begin_removal(p, SAFE, "remove", "Remove the unused instance",
					      removal_kb(p));

	add_guarded(p, advice, command_on(p, "rmdir", ""));
	advice->destroys = copy("its options, filters and owner; it has no events");
}

/* Removal ends the tracer and the triggers too, so nothing is left running into it. */
static void advise_discard(const struct planner *p, u64 freed_kb)
{
	const struct instance *inst = p->inst;
	u64 kb = less(removal_kb(p), freed_kb);
	struct advice *advice;

	if (kb < WORTH_KB)
		return;
	advice = begin_removal(p, RISKY, "discard", "Discard the instance", kb);
	strings_add(&advice->commands, command_on(p, "rmdir", ""));
	advice->destroys = describe_events(inst, "its settings and its");
	if (spare_snapshot_kb(p) || p->report->rows_estimated)
		append(&advice->destroys, ", ", "with any snapshot");
	if (is_fed(inst))
		append(&advice->destroys, "; ", "a recording that someone may come back for");
	undo_feeds(p, advice);
	if (inst->state == STATE_RECORDING)
		append(&advice->note, " ", "To keep it recording with less, use --seconds.");
}

static void keep_held(const struct planner *p)
{
	const struct instance *inst = p->inst;
	size_t count = instance_processes(inst), at = 0;
	char *names = NULL;

	if (!is_held(p)) {
		keep(p, copy("Its holders are unknown, so it may be in use."));
		return;
	}
	for (size_t i = 0; i < count && i < MAX_NAMED; i++, at += process_holds(inst, at)) {
		char *label = holder_label(&inst->holders[at]);

		append(&names, ", ", "%s", label);
		free(label);
	}
	if (count > MAX_NAMED)
		append(&names, " ", "and %zu more", count - MAX_NAMED);
	keep(p, format("It is held by %s. Change its size or end it there.", names));
	free(names);
}

/* @wanted is its history if --seconds was given and it is recording, or else NULL. */
void advise_buffers(const struct planner *p, const struct history *wanted)
{
	u64 freed_kb = 0;

	if (!may_be_held(p))
		freed_kb = advise_snapshot(p);
	else if ((is_top(p) ? p->inst->usage.total : removal_kb(p)) >= WORTH_KB)
		keep_held(p);

	if (wanted) {
		if (wanted->bytes_per_second > 0)
			advise_seconds(p, wanted);
	} else if (!is_top(p)) {
		if (!may_be_held(p))
			advise_discard(p, freed_kb);
	} else if (!may_be_held(p) || (!is_held(p) && p->inst->state == STATE_IDLE)) {
		advise_default_size(p);
	}
}

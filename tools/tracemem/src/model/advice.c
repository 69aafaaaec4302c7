// SPDX-License-Identifier: GPL-2.0
/*
 * What could be done to give memory back. This only writes commands down.
 */
#include "base/text.h"
#include "model/advice.h"

/* A smaller gain is not worth a reader's time. */
#define WORTH_KB		256
#define DEFAULT_SECONDS		60
#define MAX_BLOCKERS		5

/* saved_cmdlines as booted, and the largest size that the kernel takes */
#define CMDLINES_DEFAULT	128
#define CMDLINES_DEFAULT_KB	256
#define CMDLINES_MAX		32768

struct planner {
	const struct report	*report;
	const struct instance	*inst;
	struct plan		*plan;
};

static void add(struct strings *strings, char *string)
{
	*APPEND(strings->list, strings->count) = string;
}

/* A directory keeps its last slash, in case the name ends in a newline. */
static char *shell_path(const struct planner *p, const char *file)
{
	char *path = !p->inst || equal(p->inst->name, "/") ?
		     format("%s/%s", p->report->mount, file) :
		     format("%s/instances/%s/%s", p->report->mount, p->inst->name, file);
	char *word = text_shell(path);

	free(path);
	return word;
}

static char *command_on(const struct planner *p, const char *command, const char *file)
{
	char *path = shell_path(p, file), *line = format("%s %s", command, path);

	free(path);
	return line;
}

static char *write_to(const struct planner *p, const char *value, const char *file)
{
	char *word = text_shell(value), *command = format("echo %s >", word);
	char *line = command_on(p, command, file);

	free(command);
	free(word);
	return line;
}

static char *write_number(const struct planner *p, u64 value, const char *file)
{
	char text[24];

	snprintf(text, sizeof(text), "%" PRIu64, value);
	return write_to(p, text, file);
}

static struct advice *begin(const struct planner *p, const char *action, const char *title,
			    int64_t frees_kb)
{
	struct advice *advice = APPEND(p->plan->advice, p->plan->nr_advice);

	*advice = (struct advice){
		.action = action, .inst = p->inst, .title = copy(title), .frees_kb = frees_kb,
	};
	return advice;
}

/* Opening these makes an iterator, which disables resizing until it is closed. */
static bool blocks(const struct holder *holder, const char *name)
{
	const char *slash = strrchr(holder->file, '/');

	return holder->mapped || equal(slash ? slash + 1 : holder->file, name);
}

static void add_blockers(struct advice *advice, const char *name)
{
	const struct instance *inst = advice->inst;
	size_t count = 0;

	for (size_t i = 0; i < inst->nr_holders; i++) {
		const struct holder *holder = &inst->holders[i];
		char *bytes;

		if (!blocks(holder, name) || count++ >= MAX_BLOCKERS)
			continue;
		bytes = format("%s[%d] has %s %s", holder->comm, holder->pid, holder->file,
			       holder->mapped ? "mapped" : "open");
		add(&advice->blockers, text_utf8(bytes));
		free(bytes);
	}
	if (count > MAX_BLOCKERS)
		add(&advice->blockers, format("and %zu more", count - MAX_BLOCKERS));
}

static void undo_size(const struct planner *p, struct advice *advice)
{
	const struct buffer *first = NULL;
	char file[64];

	for_each_buffer(buf, p->inst) {
		if (!buf->allocated || (first && buf->size_kb == first->size_kb))
			continue;
		snprintf(file, sizeof(file), "per_cpu/cpu%d/buffer_size_kb", buf->cpu);
		add(&advice->undo, write_number(p, buf->size_kb, first ? file : "buffer_size_kb"));
		first = first ?: buf;
	}
}

/* The main buffer's memory once buffer_size_kb is @size_kb. */
static u64 cost_kb(const struct planner *p, u64 size_kb)
{
	return instance_cpus(p->inst) * buffer_cost_kb(p->report, p->inst, size_kb);
}

static u64 spare_snapshot_kb(const struct planner *p)
{
	return less(p->inst->usage.kb[KEY_SNAPSHOT],
		    instance_cpus(p->inst) * smallest_buffer_kb(p->report));
}

static char *describe_events(const struct instance *inst, const char *which)
{
	u64 entries = instance_stat(inst, STAT_ENTRIES);

	if (!entries)
		return copy("nothing: the buffer is empty");
	return format("%s %" PRIu64 " unread event%s", which, entries, entries == 1 ? "" : "s");
}

static void advise_snapshot(const struct planner *p)
{
	const struct instance *inst = p->inst;
	/* Any write to the file first gives an unused main buffer its full size. */
	u64 expansion = inst->expanded_kb ?
			less(cost_kb(p, inst->expanded_kb), inst->usage.kb[KEY_BUFFERS]) : 0;
	u64 kb = less(spare_snapshot_kb(p), expansion);
	struct advice *advice;

	if (kb < WORTH_KB)
		return;
	if (tracer_uses_snapshot(inst->tracer)) {
		advice = begin(p, "end_tracer", "End the latency tracer of", (int64_t)kb);
		add(&advice->commands, write_to(p, "nop", "current_tracer"));
		add(&advice->undo, write_to(p, inst->tracer, "current_tracer"));
		advice->destroys = copy("the trace of the worst latency, and the unread events");
		advice->note = copy("The tracer uses the snapshot, which cannot be freed under "
				    "it.");
		add_blockers(advice, "trace");
		add_blockers(advice, "trace_pipe");
		add_blockers(advice, "trace_pipe_raw");
		return;
	}
	advice = begin(p, "free_snapshot", "Free the snapshot of", (int64_t)kb);
	advice->destroys = copy("the events in the snapshot");
	/* Taking one first cures a stuck snapshot, but costs the main buffer's events. */
	if (inst->state == STATE_IDLE)
		add(&advice->commands, write_to(p, "1", "snapshot"));
	else
		advice->note = copy("If this frees nothing, the snapshot is stuck: write 1 to "
				    "the file and then 0, which also destroys the main buffer's "
				    "events.");
	add(&advice->commands, write_to(p, "0", "snapshot"));
	add(&advice->undo, write_to(p, "1", "snapshot"));
	add_blockers(advice, "snapshot");
	if (!advice->blockers.count)
		add_blockers(advice, "trace");
}

static struct advice *advise_size(const struct planner *p, const char *action, const char *title,
				  u64 size_kb)
{
	const struct instance *inst = p->inst;
	int64_t kb = (int64_t)inst->usage.kb[KEY_BUFFERS] - (int64_t)cost_kb(p, size_kb);
	struct advice *advice = begin(p, action, title, kb);

	add_blockers(advice, "trace");
	if (spare_snapshot_kb(p)) {
		advice->note = copy("A snapshot that has not been freed by then is resized too.");
		if (!advice->blockers.count)
			add_blockers(advice, "snapshot");
	}
	undo_size(p, advice);
	return advice;
}

static void advise_shrink(const struct planner *p)
{
	bool recording = p->inst->state == STATE_RECORDING;
	struct advice *advice;

	if (less(p->inst->usage.kb[KEY_BUFFERS], cost_kb(p, 1)) < WORTH_KB)
		return;
	advice = advise_size(p, recording ? "stop" : "shrink",
			     recording ? "Stop and shrink" : "Shrink", 1);
	advice->destroys = describe_events(p->inst, "all but a few of its");
	if (recording) {
		add(&advice->commands, write_to(p, "0", "tracing_on"));
		add(&advice->undo, write_to(p, "1", "tracing_on"));
		append(&advice->destroys, "; ", "it ends a recording that someone may rely on");
		append(&advice->note, " ", "To keep it recording with less, use --seconds.");
	}
	add(&advice->commands, write_to(p, "1", "buffer_size_kb"));
}

static void advise_seconds(const struct planner *p, const struct history *history)
{
	u64 now = p->inst->usage.kb[KEY_BUFFERS], then = history->wanted_cost_kb;
	char *duration, *title;
	struct advice *advice;

	if (then > now ? history->seconds >= p->plan->seconds : now - then < WORTH_KB)
		return;
	duration = text_duration(p->plan->seconds);
	title = format("Keep %s of history in", duration);
	advice = advise_size(p, "resize", title, history->wanted_size_kb);
	add(&advice->commands, write_number(p, history->wanted_size_kb, "buffer_size_kb"));
	advice->destroys = then > now ? copy("nothing") :
			   describe_events(p->inst, "what no longer fits of its");
	free(title);
	free(duration);
}

/* rmdir also succeeds on an instance that someone needs, so ask for little doubt. */
static bool is_abandoned(const struct planner *p)
{
	const struct instance *inst = p->inst;

	return !equal(inst->name, "/") && inst->state == STATE_IDLE && !inst->nr_events &&
	       equal(inst->tracer, "nop") && !inst->nr_holders && !p->report->procs.hidden &&
	       !spare_snapshot_kb(p);
}

static void advise_remove(const struct planner *p)
{
	const struct instance *inst = p->inst;
	struct advice *advice;

	if (inst->usage.total < WORTH_KB)
		return;
	advice = begin(p, "remove", "Remove the unused instance", (int64_t)inst->usage.total);
	add(&advice->commands, command_on(p, "rmdir", ""));
	advice->destroys = copy("its options, filters and owner; it has no events");
	advice->note = copy("If the kernel made it (rmdir says busy), or a program expects it, "
			    "write 1 to its buffer_size_kb instead.");
	add(&advice->undo, command_on(p, "mkdir", ""));
	if (inst->subbuf_size != p->report->page_size)
		add(&advice->undo,
		    write_number(p, inst->subbuf_size / 1024, "buffer_subbuf_size_kb"));
	undo_size(p, advice);
}

/* 0 if the buffer is empty, or its clock does not count time. */
static double fill_rate(const struct stats *stats)
{
	const u64 *value = stats->value;
	u64 usecs = less(value[STAT_NOW_TS], value[STAT_OLDEST_TS]);
	double entries = (double)value[STAT_ENTRIES];

	if (!stats->in_usecs || !usecs || !value[STAT_ENTRIES])
		return 0;
	/* A full buffer in discard mode has turned away the later events of that time. */
	return (double)value[STAT_BYTES] * (entries + (double)value[STAT_DROPPED]) / entries /
	       ((double)usecs / 1e6);
}

static const struct history *measure_history(const struct planner *p)
{
	struct history *history = APPEND(p->plan->history, p->plan->nr_history);
	double kb;

	history->inst = p->inst;
	for_each_buffer(buf, p->inst) {
		double rate = fill_rate(&buf->stats), seconds;

		if (rate <= 0)
			continue;
		seconds = (double)buf->size_kb * 1024 / rate;
		if (history->bytes_per_second <= 0 || seconds < history->seconds)
			history->seconds = seconds;
		if (rate > history->bytes_per_second)
			history->bytes_per_second = rate;
	}
	/* Any CPU may become the busy one, so all get its size. */
	kb = history->bytes_per_second * p->plan->seconds / 1024;
	history->wanted_size_kb = kb < (double)UINT32_MAX ? (u64)kb + 1 : UINT32_MAX;
	history->wanted_cost_kb = cost_kb(p, history->wanted_size_kb);
	return history;
}

static void advise_instance(const struct planner *p, bool wants_seconds)
{
	const struct history *history = NULL;

	if (p->inst->state == STATE_RECORDING)
		history = measure_history(p);
	if (p->inst->reserved)
		return;
	if (is_abandoned(p)) {
		advise_remove(p);
		return;
	}
	advise_snapshot(p);
	if (!history || !wants_seconds)
		advise_shrink(p);
	else if (history->bytes_per_second > 0)
		advise_seconds(p, history);
}

static void advise_cmdlines(const struct planner *p)
{
	u64 kb = less(p->report->usage.kb[KEY_CMDLINES], CMDLINES_DEFAULT_KB);
	u64 size = p->report->saved_cmdlines;
	struct advice *advice;

	if (kb < WORTH_KB || !size)
		return;
	advice = begin(p, "shrink_cmdlines", "Shrink the table of task names", (int64_t)kb);
	add(&advice->commands, write_number(p, CMDLINES_DEFAULT, "saved_cmdlines_size"));
	advice->destroys = copy("the saved names: recorded events show their task as <...>");
	add(&advice->undo,
	    write_number(p, size < CMDLINES_MAX ? size : CMDLINES_MAX, "saved_cmdlines_size"));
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
		[KEY_HISTOGRAMS] =
			"goes with the hist triggers. Their events are among those in set_event; "
			"write a trigger back to its file with a ! in front to remove it and "
			"its counts.",
		[KEY_PERSISTENT] =
			"was reserved by reserve_mem= or memmap= on the kernel's command line; "
			"change it there.",
		[KEY_BACKUP] = "is a copy of the last boot's trace, and goes with its instance.",
	};

	for (int key = 0; key < KNOWN_KEYS; key++) {
		char *size;

		if (!hints[key] || report->usage.kb[key] < WORTH_KB)
			continue;
		size = text_size(report->usage.kb[key]);
		add(&plan->hints, format("%s of %s %s", size, key_name(key), hints[key]));
		free(size);
	}
}

/* @seconds is the history that recording instances should keep, or 0. */
void plan_make(const struct report *report, double seconds, struct plan *plan)
{
	struct planner p = { report, NULL, plan };

	*plan = (struct plan){ .seconds = seconds > 0 ? seconds : DEFAULT_SECONDS };
	for_each_instance(inst, report) {
		p.inst = inst;
		if (inst->buffers)
			advise_instance(&p, seconds > 0);
	}
	p.inst = NULL;
	if (!report->selected) {
		advise_cmdlines(&p);
		add_hints(report, plan);
	}
}

static void free_strings(struct strings *strings)
{
	while (strings->count)
		free(strings->list[--strings->count]);
	free(strings->list);
}

void plan_free(struct plan *plan)
{
	for (size_t i = 0; i < plan->nr_advice; i++) {
		struct advice *advice = &plan->advice[i];

		free(advice->title);
		free(advice->destroys);
		free(advice->note);
		free_strings(&advice->commands);
		free_strings(&advice->blockers);
		free_strings(&advice->undo);
	}
	free(plan->advice);
	free(plan->history);
	free_strings(&plan->hints);
}

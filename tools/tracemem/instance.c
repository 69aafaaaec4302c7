// SPDX-License-Identifier: GPL-2.0
/*
 * One instance, from the files whose reading changes nothing. Never add
 * free_buffer, snapshot, trace or trace_pipe*, which shrink, pin, pause or
 * drain a buffer, nor a walk of events/, which fills the slab.
 */
#include "capture.h"
#include "report.h"

struct reader {
	struct source		*src;
	struct tracefs_instance	*handle;
	bool			vanished;
};

/* On a live system, a file that every instance has is gone only with it. */
static char *read_needed(struct reader *r, const char *file)
{
	char *text = r->vanished ? NULL : source_read_tracefs(r->src, r->handle, file);

	if (!text && !r->src->live)
		source_bad_tracefs(r->src, r->handle, file);
	r->vanished = !text;
	return text;
}

static void read_size(struct reader *r, const char *file, struct buffer_size *size)
{
	char *text = read_needed(r, file);

	if (text && !parse_buffer_size(text, size))
		source_bad_tracefs(r->src, r->handle, file);
	free(text);
}

/* Return false, and leave @value, if the kernel has no such file. */
static bool read_number(struct reader *r, const char *file, u64 limit, u64 *value)
{
	char *text = source_read_tracefs(r->src, r->handle, file);

	if (!text)
		return false;
	if (!parse_number(text, limit, value))
		source_bad_tracefs(r->src, r->handle, file);
	free(text);
	return true;
}

static bool read_counters(struct reader *r, struct buffer *buf)
{
	struct tracefs_buffer_stat *stat = tracefs_instance_get_stat(r->handle, buf->cpu);
	u64 *value = buf->stats.value;

	if (!stat)
		return false;
	value[STAT_ENTRIES] = (size_t)tracefs_buffer_stat_entries(stat);
	value[STAT_OVERRUN] = (size_t)tracefs_buffer_stat_overrun(stat);
	value[STAT_COMMIT_OVERRUN] = (size_t)tracefs_buffer_stat_commit_overrun(stat);
	value[STAT_BYTES] = (size_t)tracefs_buffer_stat_bytes(stat);
	value[STAT_DROPPED] = (size_t)tracefs_buffer_stat_dropped_events(stat);
	value[STAT_READ] = (size_t)tracefs_buffer_stat_read_events(stat);
	tracefs_instance_put_stat(stat);
	return true;
}

/*
 * libtracefs 1.8 reads a timestamp's ".012345" as octal, takes damaged text for
 * zeros and does not say why it failed. Where those matter, we parse the file.
 */
static void read_stats(struct reader *r, unsigned int what, struct buffer *buf)
{
	char file[64], *text;

	if (r->src->live && !(what & READ_CLOCKS) && read_counters(r, buf))
		return;
	snprintf(file, sizeof(file), "per_cpu/cpu%d/stats", buf->cpu);
	text = read_needed(r, file);
	if (text && !parse_stats(text, &buf->stats))
		source_bad_tracefs(r->src, r->handle, file);
	free(text);
}

static bool was_written(const struct stats *stats)
{
	return stats->value[STAT_ENTRIES] || stats->value[STAT_OVERRUN] ||
	       stats->value[STAT_READ];
}

static void read_buffers(struct reader *r, const struct report *report, unsigned int what,
			 struct instance *inst)
{
	struct buffer_size all = {};
	char file[64];

	read_size(r, "buffer_size_kb", &all);
	inst->expanded_kb = all.expanded_kb;
	inst->nr_buffers = report->nr_cpus;
	inst->buffers = need(calloc(inst->nr_buffers, sizeof(*inst->buffers)));
	for_each_buffer(buf, inst) {
		const struct cpu *cpu = &report->cpus[buf - inst->buffers];
		struct buffer_size size = all;

		buf->cpu = cpu->id;
		if (all.uneven) {
			snprintf(file, sizeof(file), "per_cpu/cpu%d/buffer_size_kb", buf->cpu);
			read_size(r, file, &size);
			if (size.uneven && !r->vanished)
				source_bad_tracefs(r->src, r->handle, file);
		}
		buf->size_kb = size.kb;
		if (what & READ_DETAILS || !cpu->online)
			read_stats(r, what, buf);
		buf->allocated = cpu->online || was_written(&buf->stats);
	}
}

static void read_layout(struct reader *r, const struct report *report, struct instance *inst)
{
	u64 kb = report->page_size / 1024;

	if (read_number(r, "buffer_subbuf_size_kb", 1 << 20, &kb) && !kb)
		source_bad_tracefs(r->src, r->handle, "buffer_subbuf_size_kb");
	inst->subbuf_size = kb * 1024;
	inst->reserved = source_has(r->src, r->handle, "last_boot_info");
	inst->has_snapshot = source_has(r->src, r->handle, "snapshot") ||
			     source_has(r->src, r->handle, "tracing_max_latency");
	inst->tracer = source_read_tracefs(r->src, r->handle, "current_tracer") ?: copy("nop");
	if (!*inst->tracer)
		source_bad_tracefs(r->src, r->handle, "current_tracer");
}

/* A read-only backup instance lacks some of these. */
static void read_settings(struct reader *r, struct instance *inst)
{
	char *events = source_read_tracefs(r->src, r->handle, "set_event");
	u64 flag = 0;

	for (char *rest = events; rest && next_line(&rest);)
		inst->nr_events++;
	free(events);

	if (read_number(r, "options/overwrite", 1, &flag))
		inst->mode = flag ? MODE_OVERWRITE : MODE_DISCARD;
	if (read_number(r, "tracing_on", 1, &flag))
		inst->on = flag;
	else if (!inst->reserved)
		free(read_needed(r, "tracing_on"));
}

/* Return false if the instance has gone. It then keeps its name and usage. */
bool instance_read(struct source *src, const struct report *report, unsigned int what,
		   struct instance *inst)
{
	const char *name = equal(inst->name, "/") ? NULL : inst->name;
	struct reader r = { src, tracefs_instance_alloc(src->tracing, name), false };
	size_t mark = capture_mark(src->capture);

	if (!r.handle)
		return false;
	read_layout(&r, report, inst);
	if (what & READ_DETAILS)
		read_settings(&r, inst);
	/* Last, as these must be there: it shows that the others were not just gone. */
	read_buffers(&r, report, what, inst);
	tracefs_instance_free(r.handle);

	if (r.vanished) {
		struct instance bare = { .name = inst->name, .usage = inst->usage };

		inst->name = NULL;
		instance_free(inst);
		*inst = bare;
		capture_rewind(src->capture, mark);
	}
	return !r.vanished;
}

void instance_set_state(struct instance *inst)
{
	bool fed;

	if (!inst->buffers)
		return;
	fed = inst->nr_events || !equal(inst->tracer, "nop");
	for (size_t i = 0; i < inst->nr_holders; i++)
		fed |= !!after(inst->holders[i].file, "trace_marker");
	if (inst->on && fed)
		inst->state = STATE_RECORDING;
	else
		inst->state = instance_stat(inst, STAT_ENTRIES) ? STATE_STOPPED : STATE_IDLE;
}

void instance_free(struct instance *inst)
{
	free(inst->name);
	free(inst->buffers);
	free(inst->tracer);
}

/* How many CPUs have a buffer. */
size_t instance_cpus(const struct instance *inst)
{
	size_t count = 0;

	for_each_buffer(buf, inst)
		count += buf->allocated;
	return count;
}

u64 instance_stat(const struct instance *inst, int stat)
{
	u64 sum = 0;

	for_each_buffer(buf, inst)
		sum += buf->stats.value[stat];
	return sum;
}

u64 instance_capacity_kb(const struct instance *inst)
{
	u64 kb = 0;

	for_each_buffer(buf, inst)
		kb += buf->allocated ? buf->size_kb : 0;
	return kb;
}

/* Return whether every CPU's buffer has that size. */
bool instance_size_kb(const struct instance *inst, u64 *largest)
{
	*largest = 0;
	for_each_buffer(buf, inst) {
		if (buf->allocated && buf->size_kb > *largest)
			*largest = buf->size_kb;
	}
	return *largest * instance_cpus(inst) == instance_capacity_kb(inst);
}

/* 0 only if it is empty. The reader's sub-buffer can take it past 100. */
int instance_percent_full(const struct instance *inst)
{
	double bytes = (double)instance_stat(inst, STAT_BYTES);
	double capacity = (double)instance_capacity_kb(inst) * 1024;

	if (!instance_stat(inst, STAT_ENTRIES))
		return 0;
	return bytes >= capacity ? 100 : (int)(100 * bytes / capacity + 0.5) ?: 1;
}

/* How many of the holders from @first on are the same process. */
size_t process_holds(const struct instance *inst, size_t first)
{
	size_t i = first;

	while (i < inst->nr_holders && inst->holders[i].pid == inst->holders[first].pid)
		i++;
	return i - first;
}

size_t instance_processes(const struct instance *inst)
{
	size_t count = 0;

	for (size_t i = 0; i < inst->nr_holders; i += process_holds(inst, i))
		count++;
	return count;
}

bool tracer_uses_snapshot(const char *tracer)
{
	return after(tracer, "wakeup") || equal(tracer, "irqsoff") ||
	       equal(tracer, "preemptoff") || equal(tracer, "preemptirqsoff");
}

const char *state_name(enum state state)
{
	static const char *const names[] = { NULL, "recording", "stopped", "idle" };

	return names[state];
}

const char *mode_name(enum mode mode)
{
	static const char *const names[] = { NULL, "overwrite", "discard" };

	return names[mode];
}

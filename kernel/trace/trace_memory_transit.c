// SPDX-License-Identifier: GPL-2.0
/*
 * What lets trace_stats/ be read without trace_types_lock, which is held
 * through every allocation of a resize, a mkdir or an rmdir.
 *
 * Without that lock a reader can meet an instance in transit: one that holds
 * memory, but is not yet or no longer on ftrace_trace_arrays. There is at most
 * one, as its owner does hold the lock.
 */
#include <linux/cpumask.h>
#include <linux/minmax.h>
#include <linux/mutex.h>
#include <linux/percpu.h>
#include <linux/ring_buffer.h>

#include "trace.h"

/*
 * Protects what follows. Changing ftrace_trace_arrays takes it too, so it is
 * enough to walk that list. Nothing may be allocated under it.
 */
static DEFINE_MUTEX(trace_arrays_lock);

static struct trace_array *transit;

/*
 * While its ring buffers are being made or freed, they cannot be asked. They
 * then count as the sub-buffers that are on no list, less those that were
 * there when this began.
 */
static bool hidden;
static DEFINE_PER_CPU(u64, foreign_bytes);
static DEFINE_PER_CPU(u64, snapshot_bytes);
static struct trace_mem_usage other_keys;

void trace_mem_lock_arrays(void)
{
	mutex_lock(&trace_arrays_lock);
}

void trace_mem_unlock_arrays(void)
{
	mutex_unlock(&trace_arrays_lock);
}

/**
 * trace_mem_set_transit - say which instance is off the list
 * @tr: One whose buffers are whole, or NULL
 *
 * The caller holds the lock of trace_mem_lock_arrays().
 */
void trace_mem_set_transit(struct trace_array *tr)
{
	lockdep_assert_held(&trace_arrays_lock);
	transit = tr;
	hidden = false;
}

/* The instance in transit is about to be freed. */
void trace_mem_end_transit(void)
{
	trace_mem_lock_arrays();
	trace_mem_set_transit(NULL);
	trace_mem_unlock_arrays();
}

/* The caller holds the lock. */
void trace_mem_add_transit(struct trace_mem_usage *usage, int cpu)
{
	if (transit && !hidden)
		trace_array_add_mem(transit, cpu, usage);
}

static void note_cpu(int cpu)
{
	struct trace_mem_usage usage = { };

	trace_mem_add_transit(&usage, cpu);
	per_cpu(snapshot_bytes, cpu) = usage.bytes[TRACE_MEM_SNAPSHOT];

	/* If tracing failed to start, there are no buffers to add up. */
	memset(&usage, 0, sizeof(usage));
	if (!tracing_disabled)
		trace_mem_add_buffers(&usage, cpu);
	per_cpu(foreign_bytes, cpu) = usage.unlisted;
}

/**
 * trace_mem_hide_buffers - keep readers away from the buffers of an instance
 * @tr: An instance off the list, whose buffers are about to be made or freed
 */
void trace_mem_hide_buffers(struct trace_array *tr)
{
	int cpu;

	trace_mem_lock_arrays();
	for_each_possible_cpu(cpu)
		note_cpu(cpu);

	memset(&other_keys, 0, sizeof(other_keys));
	trace_mem_add_transit(&other_keys, RING_BUFFER_ALL_CPUS);
	other_keys.bytes[TRACE_MEM_BUFFERS] = 0;
	other_keys.bytes[TRACE_MEM_SNAPSHOT] = 0;

	transit = tr;
	hidden = true;
	trace_mem_unlock_arrays();
}

static u64 sum_cpus(u64 __percpu *bytes, int cpu)
{
	u64 sum = 0;

	if (cpu != RING_BUFFER_ALL_CPUS)
		return *per_cpu_ptr(bytes, cpu);

	for_each_possible_cpu(cpu)
		sum += *per_cpu_ptr(bytes, cpu);
	return sum;
}

/* Move hidden buffers from @usage->unlisted to their keys, under the lock. */
void trace_mem_add_hidden(struct trace_mem_usage *usage, int cpu)
{
	u64 own, snapshot;
	int key;

	if (!hidden)
		return;

	/* The snapshot is the last to be freed. */
	own = usage->unlisted - min(usage->unlisted, sum_cpus(&foreign_bytes, cpu));
	snapshot = min(own, sum_cpus(&snapshot_bytes, cpu));

	usage->unlisted -= own;
	usage->bytes[TRACE_MEM_BUFFERS] += own - snapshot;
	usage->bytes[TRACE_MEM_SNAPSHOT] += snapshot;
	for (key = 0; key < TRACE_MEM_NR_KEYS; key++)
		usage->bytes[key] += other_keys.bytes[key];
}

/* The last row of the table of instances, if there is one in transit */
void trace_mem_print_transit(struct seq_file *m, unsigned long keys)
{
	struct trace_mem_usage all = { }, usage = { };

	if (!transit)
		return;

	trace_mem_add_buffers(&all, RING_BUFFER_ALL_CPUS);
	usage.unlisted = all.unlisted;
	trace_mem_add_transit(&usage, RING_BUFFER_ALL_CPUS);
	trace_mem_add_hidden(&usage, RING_BUFFER_ALL_CPUS);
	trace_mem_print_row(m, keys, &usage, transit->name);
}

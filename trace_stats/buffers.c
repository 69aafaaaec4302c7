// SPDX-License-Identifier: GPL-2.0
/*
 * The memory of the ring buffers that belong to tracing.
 *
 * trace_types_lock keeps instances and their buffers alive. A change of the
 * sub-buffer size does not take it, and stores the new order long before the
 * new number of pages, so each buffer's mutex is needed as well.
 */
#include <linux/mm.h>
#include <linux/preempt.h>
#include <linux/slab.h>

#include "layout.h"

/**
 * ts_buffer_add - count one ring buffer
 * @buffer: A struct trace_buffer, whose sub-buffer size must not be changing
 * @key: The key for its pages
 * @cpu: The CPU to count, or TS_ALL_CPUS
 * @usage: What to add to
 *
 * Context: Preemption off. ring_buffer_swap_cpu() takes no lock, so a CPU's
 * buffer can move to another buffer while we look at it. The sub-buffer size
 * of that one cannot change without an RCU grace period.
 */
void ts_buffer_add(void *buffer, enum trace_mem_key key, int cpu,
		   struct trace_mem_usage *usage)
{
	const struct ts_layout *layout = &ts_layout;
	void **cpu_buffers = ts_field(void **, buffer, layout->buffer.buffers);
	const unsigned long *mask = cpumask_bits(ts_buffer_cpumask(buffer));
	bool remote = ts_optional(unsigned long, buffer, layout->buffer.remote);
	unsigned int end = cpu == TS_ALL_CPUS ? nr_cpu_ids : cpu + 1;
	unsigned int i = cpu == TS_ALL_CPUS ? 0 : cpu;
	const unsigned int meta_page = layout->cpu_buffer.meta_page;
	const unsigned int nr_pages = layout->cpu_buffer.nr_pages;
	u64 subbufs = 0, slab = layout->buffer_slab;
	unsigned int order, cpus = 0;

	for (; i < end; i++) {
		unsigned long count;
		void *cpu_buffer;

		if (!(READ_ONCE(mask[BIT_WORD(i)]) & BIT_MASK(i)))
			continue;

		/* trace_rb_cpu_prepare() sets the bit after the pointer. */
		smp_rmb();
		cpu_buffer = READ_ONCE(cpu_buffers[i]);

		/* The reader's sub-buffer is not in nr_pages. */
		count = READ_ONCE(ts_field(unsigned long, cpu_buffer, nr_pages)) + 1;
		subbufs += count;
		cpus++;

		/* subbuf_ids comes and goes with the meta page. */
		if (unlikely(ts_optional(unsigned long, cpu_buffer, meta_page))) {
			slab += kmalloc_size_roundup(count * sizeof(void *));
			if (!remote)
				usage->bytes[TRACE_MEM_MMAP_PAGES] += PAGE_SIZE;
		}
	}

	usage->bytes[TRACE_MEM_METADATA] += slab + (u64)cpus * layout->cpu_slab +
					    subbufs * layout->subbuf_slab;

	/* These are given their pages, and do not allocate them. */
	if (remote || ts_optional(unsigned long, buffer, layout->buffer.range_addr_start))
		return;

	order = ts_optional(unsigned int, buffer, layout->buffer.subbuf_order);
	usage->bytes[key] += subbufs << (PAGE_SHIFT + order);
}

static int lock_and_add(void *buffer, enum trace_mem_key key, int cpu,
			struct trace_mem_usage *usage)
{
	if (mutex_lock_killable(ts_buffer_mutex(buffer)))
		return -EINTR;

	preempt_disable();
	ts_buffer_add(buffer, key, cpu, usage);
	preempt_enable();

	mutex_unlock(ts_buffer_mutex(buffer));
	return 0;
}

static void *buffer_at(void *tr, unsigned int offset)
{
	if (offset == TS_ABSENT)
		return NULL;
	return READ_ONCE(ts_field(void *, tr + offset, ts_layout.array_buffer.buffer));
}

/**
 * ts_array_buffers - get the two buffers of a trace array
 * @tr: The trace array
 * @live: Receives the buffer that events go to
 * @snapshot: Receives the other, or NULL
 *
 * A snapshot swaps the two with plain stores, with interrupts off, so they look
 * equal for a moment. Taking max_lock instead would deadlock with a snapshot
 * that a probe on this code triggers.
 */
void ts_array_buffers(void *tr, void **live, void **snapshot)
{
	for (;;) {
		*live = buffer_at(tr, ts_layout.array.array_buffer);
		*snapshot = buffer_at(tr, ts_layout.array.snapshot_buffer);
		if (likely(*live != *snapshot))
			break;
		cpu_relax();
	}
}

/**
 * ts_array_add - count one trace array
 * @tr: The trace array
 * @cpu: The CPU to count, or TS_ALL_CPUS
 * @usage: What to add to
 *
 * Context: Holds trace_types_lock. Sleeps.
 * Return: 0, or -EINTR if killed.
 */
int ts_array_add(void *tr, int cpu, struct trace_mem_usage *usage)
{
	unsigned long range = ts_optional(unsigned long, tr, ts_layout.array.range_addr_size);
	void *live, *snapshot;
	int err;

	if (range) {
		if (READ_ONCE(ts_field(unsigned int, tr, ts_layout.array.flags)) & ts_backup_flag)
			usage->bytes[TRACE_MEM_BACKUP] += PAGE_ALIGN(range);
		else
			usage->bytes[TRACE_MEM_PERSISTENT] += range;
	}

	ts_array_buffers(tr, &live, &snapshot);
	err = lock_and_add(live, TRACE_MEM_BUFFERS, cpu, usage);
	if (!err && snapshot)
		err = lock_and_add(snapshot, TRACE_MEM_SNAPSHOT, cpu, usage);
	return err;
}

/**
 * ts_tracing_buffers_add - count every trace array, and temp_buffer
 * @cpu: The CPU to count, or TS_ALL_CPUS
 * @usage: What to add to
 *
 * Context: Holds trace_types_lock. Sleeps.
 * Return: 0, or -EINTR if killed.
 */
int ts_tracing_buffers_add(int cpu, struct trace_mem_usage *usage)
{
	struct list_head *node;
	int err;

	list_for_each(node, ts_layout.ftrace_trace_arrays) {
		err = ts_array_add(ts_array_of(node), cpu, usage);
		if (err)
			return err;
	}
	return lock_and_add(*ts_layout.temp_buffer, TRACE_MEM_BUFFERS, cpu, usage);
}

// SPDX-License-Identifier: GPL-2.0
/*
 * The memory of the ring buffers that belong to tracing.
 *
 * trace_types_lock keeps instances and their buffers alive. A change of the
 * sub-buffer size does not take it, and stores the new order long before the
 * new number of pages. It does hold the buffer's mutex, and first waits for an
 * RCU grace period. So a buffer is counted with preemption off, once its mutex
 * is either ours or seen to be free. That also covers a CPU's buffer that
 * ring_buffer_swap_cpu() moves to the other buffer while we look at it.
 */
#include <linux/mm.h>
#include <linux/preempt.h>

#include "layout.h"

/* ring_buffer_reset_online_cpus() borrows this bit of resize_disabled. */
#define RESET_BIT	BIT(30)

/* What one buffer has, on the CPUs that were counted */
struct tally {
	unsigned long	subbufs;
	long		slab;		/* bytes, but for the sub-buffers' share */
	unsigned int	meta_pages;
	bool		held;		/* by something that disables resizing */
};

static bool is_remote(void *buffer)
{
	return ts_optional(unsigned long, buffer, ts_layout.buffer.remote);
}

/* Such a buffer is given its pages, and does not allocate them. */
static bool has_fixed_pages(void *buffer)
{
	return is_remote(buffer) ||
	       ts_optional(unsigned long, buffer, ts_layout.buffer.range_addr_start);
}

static unsigned long subbuf_size(void *buffer)
{
	return PAGE_SIZE << ts_optional(unsigned int, buffer, ts_layout.buffer.subbuf_order);
}

/*
 * While no reset is under way, resize_disabled has one count for fixed pages,
 * one for all mappings, and one for each iterator.
 */
static noinline void count_holders(void *buffer, void *cpu_buffer, int holders,
				   unsigned long subbufs, struct tally *tally)
{
	int iterators = (holders & ~RESET_BIT) - has_fixed_pages(buffer);

	if (ts_layout.bare_remotes && is_remote(buffer)) {
		/* add() counts a descriptor for each sub-buffer. */
		tally->slab -= (subbufs - 1) * ts_layout.subbuf_slab;
	} else if (ts_optional(unsigned long, cpu_buffer, ts_layout.cpu_buffer.meta_page)) {
		/* subbuf_ids comes and goes with the meta page. A remote brings its own. */
		tally->slab += ts_kmalloc_size_roundup(subbufs * sizeof(void *));
		if (!is_remote(buffer)) {
			tally->meta_pages++;
			iterators--;
		}
	}

	/* Each has room for a copy of the largest event. */
	if (iterators > 0)
		tally->slab += iterators * (ts_layout.iterator_slab + subbuf_size(buffer));
	tally->held = true;
}

static __always_inline void count(void *buffer, int cpu, struct tally *tally)
{
	void **cpu_buffers = ts_field(void **, buffer, ts_layout.buffer.buffers);
	const unsigned long *mask = cpumask_bits(ts_buffer_cpumask(buffer));
	const unsigned int resize_disabled = ts_layout.cpu_buffer.resize_disabled;
	const unsigned int nr_pages = ts_layout.cpu_buffer.nr_pages;
	unsigned int end = cpu == TS_ALL_CPUS ? nr_cpu_ids : cpu + 1;
	unsigned int i = cpu == TS_ALL_CPUS ? 0 : cpu;
	unsigned long cpus = 0, sum = 0;

	*tally = (struct tally){};
	for (; i < end; i++) {
		unsigned long subbufs;
		void *cpu_buffer;
		int holders;

		if (!(READ_ONCE(mask[BIT_WORD(i)]) & BIT_MASK(i)))
			continue;

		/* trace_rb_cpu_prepare() sets the bit after the pointer. */
		smp_rmb();
		cpu_buffer = READ_ONCE(cpu_buffers[i]);

		/* The reader's sub-buffer is not in nr_pages. */
		subbufs = READ_ONCE(ts_field(unsigned long, cpu_buffer, nr_pages)) + 1;
		sum += subbufs;
		cpus++;

		holders = atomic_read(cpu_buffer + resize_disabled);
		if (unlikely(holders))
			count_holders(buffer, cpu_buffer, holders, subbufs, tally);
	}
	tally->subbufs = sum;
	tally->slab += ts_layout.buffer_slab + cpus * ts_layout.cpu_slab;
}

static __always_inline void add(void *buffer, const struct tally *tally,
				enum trace_mem_key key, struct trace_mem_usage *usage)
{
	u64 subbufs = tally->subbufs;

	if (!has_fixed_pages(buffer))
		usage->bytes[key] += subbufs * subbuf_size(buffer);
	usage->bytes[TRACE_MEM_MMAP_PAGES] += tally->meta_pages * PAGE_SIZE;
	usage->bytes[TRACE_MEM_METADATA] += tally->slab + subbufs * ts_layout.subbuf_slab;
}

/**
 * ts_buffer_try_add - count one ring buffer, unless it is being changed
 * @buffer: A struct trace_buffer
 * @key: The key for its pages
 * @cpu: The CPU to count, or TS_ALL_CPUS
 * @usage: What to add to
 *
 * This writes nothing to the buffer, not even to its mutex.
 *
 * Return: true if it was counted.
 */
bool ts_buffer_try_add(void *buffer, enum trace_mem_key key, int cpu,
		       struct trace_mem_usage *usage)
{
	struct tally tally;
	bool idle;

	preempt_disable();
	idle = !mutex_is_locked(ts_buffer_mutex(buffer));
	if (idle) {
		/* See all that was stored before the mutex was released. */
		smp_rmb();
		count(buffer, cpu, &tally);

		/* A reset that has begun since would pass for an iterator. */
		smp_rmb();
		idle = !tally.held || !mutex_is_locked(ts_buffer_mutex(buffer));
	}
	if (idle)
		add(buffer, &tally, key, usage);
	preempt_enable();
	return idle;
}

static noinline int lock_and_add(void *buffer, enum trace_mem_key key, int cpu,
				 struct trace_mem_usage *usage)
{
	struct tally tally;

	if (mutex_lock_killable(ts_buffer_mutex(buffer)))
		return -EINTR;

	preempt_disable();
	count(buffer, cpu, &tally);
	add(buffer, &tally, key, usage);
	preempt_enable();

	mutex_unlock(ts_buffer_mutex(buffer));
	return 0;
}

static int wait_and_add(void *buffer, enum trace_mem_key key, int cpu,
			struct trace_mem_usage *usage)
{
	if (likely(ts_buffer_try_add(buffer, key, cpu, usage)))
		return 0;
	return lock_and_add(buffer, key, cpu, usage);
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
			usage->bytes[TRACE_MEM_BACKUP] += range;
		else
			usage->bytes[TRACE_MEM_PERSISTENT] += range;
	}

	ts_array_buffers(tr, &live, &snapshot);
	err = wait_and_add(live, TRACE_MEM_BUFFERS, cpu, usage);
	if (!err && snapshot)
		err = wait_and_add(snapshot, TRACE_MEM_SNAPSHOT, cpu, usage);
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
	return wait_and_add(*ts_layout.temp_buffer, TRACE_MEM_BUFFERS, cpu, usage);
}

// SPDX-License-Identifier: GPL-2.0
/*
 * A trial of ts_layout on the kernel's live buffers, before any file relies on
 * it. Each pointer is first followed in a way that cannot fault, and must lead
 * to something that points back.
 */
#include <linux/mm.h>
#include <linux/sched.h>
#include <linux/sizes.h>

#include "layout.h"

/* @twin is the buffer with which @buffer may be swapping single CPUs. */
static int check_pointers(void *buffer, void *twin)
{
	const struct cpumask *mask = buffer + ts_layout.buffer.cpumask;
	void **cpu_buffers, *cpu_buffer, *owner;
	int cpu, number, count = 0;
	unsigned long word;

	if (!ts_peek(cpu_buffers, buffer, ts_layout.buffer.buffers) ||
	    (IS_ENABLED(CONFIG_CPUMASK_OFFSTACK) && !ts_peek(mask, mask, 0)))
		return ts_mismatch("a buffer");

	for_each_possible_cpu(cpu) {
		if (!ts_peek(word, cpumask_bits(mask) + BIT_WORD(cpu), 0))
			return ts_mismatch("a buffer's CPU mask");
		if (!(word & BIT_MASK(cpu)))
			continue;

		/* trace_rb_cpu_prepare() sets the bit after the pointer. */
		smp_rmb();
		if (!ts_peek(cpu_buffer, cpu_buffers + cpu, 0) ||
		    !ts_peek(number, cpu_buffer, ts_layout.cpu_buffer.cpu) ||
		    !ts_peek(owner, cpu_buffer, ts_layout.cpu_buffer.buffer) ||
		    number != cpu || (owner != buffer && owner != twin))
			return ts_mismatch("a CPU's buffer");
		count++;
	}
	return count ? 0 : ts_mismatch("a buffer's CPU mask");
}

static bool sizes_agree(void *buffer)
{
	unsigned int order = ts_optional(unsigned int, buffer, ts_layout.buffer.subbuf_order);
	void **cpu_buffers = ts_field(void **, buffer, ts_layout.buffer.buffers);
	unsigned long capacity, nr_pages;
	int cpu;

	if (order >= BITS_PER_LONG - PAGE_SHIFT)
		return false;
	capacity = (PAGE_SIZE << order) - ts_layout.subbuf_header;

	for_each_cpu(cpu, ts_buffer_cpumask(buffer)) {
		/* trace_rb_cpu_prepare() sets the bit after the pointer. */
		smp_rmb();
		if (!ts_peek(nr_pages, cpu_buffers[cpu], ts_layout.cpu_buffer.nr_pages) ||
		    nr_pages * capacity != ts_ring_buffer_capacity(buffer, cpu))
			return false;
	}
	return true;
}

static int check_buffer(void *buffer, void *twin)
{
	int err;

	err = check_pointers(buffer, twin);
	if (err)
		return err;

	if (mutex_lock_killable(ts_buffer_mutex(buffer)))
		return ts_interrupted();
	if (!sizes_agree(buffer))
		err = ts_mismatch("a buffer's size");
	mutex_unlock(ts_buffer_mutex(buffer));
	return err;
}

/* An unused snapshot's array_buffer is all zeroes. */
static bool points_back(void *tr, unsigned int offset, bool may_be_unused)
{
	void *owner, *buffer;

	if (!ts_peek(owner, tr + offset, ts_layout.array_buffer.tr) ||
	    !ts_peek(buffer, tr + offset, ts_layout.array_buffer.buffer))
		return false;
	return buffer ? owner == tr : may_be_unused && !owner;
}

static int check_array(void *tr, bool is_top)
{
	unsigned int snapshot_offset = ts_layout.array.snapshot_buffer;
	void *live, *snapshot;
	char *name, first;
	int err;

	if (!points_back(tr, ts_layout.array.array_buffer, false) ||
	    (snapshot_offset != TS_ABSENT &&
	     (snapshot_offset == ts_layout.array.array_buffer ||
	      !points_back(tr, snapshot_offset, true))))
		return ts_mismatch("an instance");

	if (!ts_peek(name, tr, ts_layout.array.name) ||
	    (is_top ? !!name : !ts_peek(first, name, 0)))
		return ts_mismatch("an instance's name");

	ts_array_buffers(tr, &live, &snapshot);
	err = check_buffer(live, snapshot ?: live);
	if (!err && snapshot)
		err = check_buffer(snapshot, live);
	return err;
}

static int check_all(void)
{
	struct list_head *head = ts_layout.ftrace_trace_arrays;
	struct list_head *prev = head, *node = head->next, links;
	int err;

	if (node == head)
		return ts_mismatch("the list of instances");

	for (; node != head; prev = node, node = links.next) {
		if (!ts_peek(links, node, 0) || links.prev != prev)
			return ts_mismatch("the list of instances");

		err = check_array(ts_array_of(node), links.next == head);
		if (err)
			return err;
		cond_resched();
	}
	return check_buffer(*ts_layout.temp_buffer, *ts_layout.temp_buffer);
}

/**
 * ts_selfcheck - try ts_layout on every buffer that tracing has
 *
 * Return: 0, or an error from ts_fail().
 */
int ts_selfcheck(void)
{
	int err;

	if (mutex_lock_killable(ts_layout.trace_types_lock))
		return ts_interrupted();
	err = check_all();
	mutex_unlock(ts_layout.trace_types_lock);
	return err;
}

/* A range is split evenly among the possible CPUs, less a little for its headers. */
static bool range_fits(void *tr)
{
	unsigned long range = ts_field(unsigned long, tr, ts_layout.array.range_addr_size);
	unsigned long share = range / nr_cpu_ids, capacity;
	void *live, *snapshot;

	ts_array_buffers(tr, &live, &snapshot);
	if (!ts_optional(unsigned long, live, ts_layout.buffer.range_addr_start))
		return !share;

	capacity = ts_ring_buffer_capacity(live, cpumask_first(ts_buffer_cpumask(live)));
	return capacity < share && share < 2 * capacity + SZ_256K;
}

/**
 * ts_check_ranges - compare each instance's range with the buffer that is in it
 *
 * Such instances are made only at boot, so this sees them all.
 *
 * Return: 0, or an error from ts_fail().
 */
int ts_check_ranges(void)
{
	struct list_head *node;
	bool fit = true;

	if (mutex_lock_killable(ts_layout.trace_types_lock))
		return ts_interrupted();
	list_for_each(node, ts_layout.ftrace_trace_arrays)
		fit = fit && range_fits(ts_array_of(node));
	mutex_unlock(ts_layout.trace_types_lock);
	return fit ? 0 : ts_mismatch("an instance's range");
}

// SPDX-License-Identifier: GPL-2.0
/*
 * A trial of ts_layout on the kernel's live buffers, before any file relies on
 * it. Each pointer is first followed in a way that cannot fault, and must lead
 * to something that points back.
 */
#include <linux/mm.h>
#include <linux/sched.h>
#include <linux/uaccess.h>

#include "layout.h"

/* Copy the member at @offset in @base to @var. False if it is not readable. */
#define peek(var, base, offset)	peek_bytes(&(var), (void *)(base) + (offset), sizeof(var))

static bool peek_bytes(void *to, const void *from, size_t size)
{
	return !copy_from_kernel_nofault(to, from, size);
}

static int mismatch(const char *what)
{
	return ts_fail(-EOPNOTSUPP,
		       "the self-check failed on %s; report this with the output of 'uname -a'",
		       what);
}

/* @twin is the buffer with which @buffer may be swapping single CPUs. */
static int check_pointers(void *buffer, void *twin)
{
	const struct cpumask *mask = buffer + ts_layout.buffer.cpumask;
	void **cpu_buffers, *cpu_buffer, *owner;
	int cpu, number, count = 0;
	unsigned long word;

	if (!peek(cpu_buffers, buffer, ts_layout.buffer.buffers) ||
	    (IS_ENABLED(CONFIG_CPUMASK_OFFSTACK) && !peek(mask, mask, 0)))
		return mismatch("a buffer");

	for_each_possible_cpu(cpu) {
		if (!peek(word, cpumask_bits(mask) + BIT_WORD(cpu), 0))
			return mismatch("a buffer's CPU mask");
		if (!(word & BIT_MASK(cpu)))
			continue;

		/* trace_rb_cpu_prepare() sets the bit after the pointer. */
		smp_rmb();
		if (!peek(cpu_buffer, cpu_buffers + cpu, 0) ||
		    !peek(number, cpu_buffer, ts_layout.cpu_buffer.cpu) ||
		    !peek(owner, cpu_buffer, ts_layout.cpu_buffer.buffer) ||
		    number != cpu || (owner != buffer && owner != twin))
			return mismatch("a CPU's buffer");
		count++;
	}
	return count ? 0 : mismatch("a buffer's CPU mask");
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
		if (!peek(nr_pages, cpu_buffers[cpu], ts_layout.cpu_buffer.nr_pages) ||
		    nr_pages * capacity != ts_ring_buffer_size(buffer, cpu))
			return false;
	}
	return true;
}

static int interrupted(void)
{
	return ts_fail(-EINTR, "killed while waiting for a resize; try again");
}

static int check_buffer(void *buffer, void *twin)
{
	int err;

	err = check_pointers(buffer, twin);
	if (err)
		return err;

	if (mutex_lock_killable(ts_buffer_mutex(buffer)))
		return interrupted();
	if (!sizes_agree(buffer))
		err = mismatch("a buffer's size");
	mutex_unlock(ts_buffer_mutex(buffer));
	return err;
}

/* An unused snapshot's array_buffer is all zeroes. */
static bool points_back(void *tr, unsigned int offset, bool may_be_unused)
{
	void *owner, *buffer;

	if (!peek(owner, tr + offset, ts_layout.array_buffer.tr) ||
	    !peek(buffer, tr + offset, ts_layout.array_buffer.buffer))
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
		return mismatch("an instance");

	if (!peek(name, tr, ts_layout.array.name) ||
	    (is_top ? !!name : !peek(first, name, 0)))
		return mismatch("an instance's name");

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
		return mismatch("the list of instances");

	for (; node != head; prev = node, node = links.next) {
		if (!peek(links, node, 0) || links.prev != prev)
			return mismatch("the list of instances");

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

	/* If tracing failed to start, its pointers lead to freed memory. */
	err = ts_tracing_check_open();
	if (err)
		return ts_fail(err, "tracing is disabled; see the earlier kernel messages");

	if (mutex_lock_killable(ts_layout.trace_types_lock))
		return interrupted();
	err = check_all();
	mutex_unlock(ts_layout.trace_types_lock);
	return err;
}

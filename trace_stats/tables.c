// SPDX-License-Identifier: GPL-2.0
/*
 * Small tables that tracing keeps outside its ring buffers, each as a source for
 * the table in usage.c.
 */
#include <linux/mm.h>
#include <linux/mutex.h>
#include <linux/percpu.h>
#include <linux/sched.h>
#include <linux/slab.h>
#include <linux/spinlock.h>
#include <linux/vmalloc.h>

#include "types.h"

/* Event filters and uprobes each build their events in a page for each CPU. */

static void * __percpu *buffered_event;
static int *uprobe_users;

/* Each kind has pages only while its count of users is above zero. */
static bool staging_agrees(const int *filter_users, void *const *uprobe_buffer)
{
	int cpu;

	for_each_possible_cpu(cpu) {
		void *page;

		if (!ts_peek(page, per_cpu_ptr(buffered_event, cpu), 0) || !PAGE_ALIGNED(page) ||
		    (page && *filter_users <= 0))
			return false;
	}
	return !uprobe_users || !*uprobe_users == !*uprobe_buffer;
}

int ts_staging_init(void)
{
	void **uprobe_buffer = NULL;
	struct mutex *event_mutex;	/* covers both counts */
	int *filter_users;
	int err;

	err = ts_symbol("trace_buffered_event", buffered_event) ?:
	      ts_symbol("trace_buffered_event_ref", filter_users) ?:
	      ts_symbol("event_mutex", event_mutex);
	if (!err && IS_ENABLED(CONFIG_UPROBE_EVENTS))
		err = ts_symbol("uprobe_buffer_refcnt", uprobe_users) ?:
		      ts_symbol("uprobe_cpu_buffer", uprobe_buffer);
	if (err)
		return err;

	if (mutex_lock_killable(event_mutex))
		return ts_interrupted();
	if (!staging_agrees(filter_users, uprobe_buffer))
		err = ts_mismatch("their count of users");
	mutex_unlock(event_mutex);
	return err;
}

int ts_staging_add(int cpu, struct trace_mem_usage *usage)
{
	unsigned int uprobe_pages = uprobe_users && READ_ONCE(*uprobe_users);
	unsigned int end = cpu == TS_ALL_CPUS ? nr_cpu_ids : cpu + 1;
	unsigned int i = cpu == TS_ALL_CPUS ? 0 : cpu;
	u64 pages = 0;

	for (; i < end; i++) {
		if (cpu_possible(i))
			pages += uprobe_pages + !!READ_ONCE(*per_cpu_ptr(buffered_event, i));
	}
	usage->bytes[TRACE_MEM_EVENT_STAGING] += pages << PAGE_SHIFT;
	return 0;
}

/* saved_cmdlines is one block of pages, which a resize frees without delay. */

static struct {
	arch_spinlock_t	*lock;		/* trace_cmdline_lock */
	void		**table;	/* savedcmd */
	unsigned int	size, count, names;
} cmdlines;

/* As a read of saved_cmdlines_size. Those who record only try the lock. */
static void lock_cmdlines(void)
{
	preempt_disable();

	/* GKI's 6.6 does not export the slow path of arch_spin_lock(). */
	while (!arch_spin_trylock(cmdlines.lock))
		cpu_relax();
}

static void unlock_cmdlines(void)
{
	arch_spin_unlock(cmdlines.lock);
	preempt_enable();
}

/* The size with which free_saved_cmdlines_buffer() would free it */
static unsigned long cmdlines_block(unsigned int count)
{
	return PAGE_SIZE << get_order(cmdlines.size + (size_t)count * TASK_COMM_LEN);
}

/* The table takes as many names as its block holds, with or without a pid for each. */
static bool cmdlines_fill(void *table)
{
	unsigned long block, room;
	unsigned int count;

	if (!ts_peek(count, table, cmdlines.count))
		return false;
	block = cmdlines_block(count);
	room = block - cmdlines.size;
	return IS_ALIGNED((unsigned long)table, block) &&
	       (count == room / TASK_COMM_LEN || count == room / (TASK_COMM_LEN + sizeof(pid_t)));
}

int ts_cmdlines_init(void)
{
	/* Where the names are behind a pointer, the table is still in slab. */
	static const struct ts_member members[] = {
		{ "cmdline_num", &cmdlines.count, TS_INT },
		{ "saved_cmdlines", &cmdlines.names, TS_FLEX_ARRAY },
		{}
	};
	bool filled;
	int err;

	err = ts_symbol("trace_cmdline_lock", cmdlines.lock) ?:
	      ts_symbol("savedcmd", cmdlines.table) ?:
	      ts_struct("saved_cmdlines_buffer", members, &cmdlines.size);
	if (err)
		return err;

	lock_cmdlines();
	filled = cmdlines_fill(*cmdlines.table);
	unlock_cmdlines();
	return filled ? 0 : ts_mismatch("the size of their table");
}

int ts_cmdlines_add(int cpu, struct trace_mem_usage *usage)
{
	unsigned int count;

	lock_cmdlines();
	count = ts_field(unsigned int, *cmdlines.table, cmdlines.count);
	unlock_cmdlines();

	usage->bytes[TRACE_MEM_CMDLINES] += cmdlines_block(count);
	return 0;
}

/* The table of thread groups is allocated at its first use, and never freed. */

static struct {
	int		**table;	/* tgid_map */
	size_t		*last;		/* tgid_map_max */
	unsigned long	bytes;		/* 0 until we have seen it */
} tgids;

/* kmalloc() gives a piece of a slab, or a compound page. */
static bool is_allocated(const void *address)
{
	struct page *page = virt_to_head_page(address);

	return PageSlab(page) || (PageHead(page) && page_address(page) == address);
}

/* What the allocator holds for it, or 0 if it is no allocation */
static unsigned long tgids_allocated(const void *table)
{
	struct vm_struct *area;

	if (!is_vmalloc_addr(table))
		return virt_addr_valid(table) && is_allocated(table) ? ksize(table) : 0;

	area = ts_find_vm_area(table);
	if (!area || area->addr != table)
		return 0;
	return area->nr_pages * (PAGE_SIZE + sizeof(struct page *));
}

int ts_tgids_add(int cpu, struct trace_mem_usage *usage)
{
	unsigned long bytes = READ_ONCE(tgids.bytes), asked;
	/* Pairs with the store that publishes the table, after its size. */
	const int *table = smp_load_acquire(tgids.table);

	if (table && !bytes) {
		/* No allocator rounds a size up to more than twice as much. */
		asked = (*tgids.last + 1) * sizeof(*table);
		bytes = tgids_allocated(table);
		if (bytes < asked || bytes > 2 * asked + PAGE_SIZE)
			return -EIO;
		WRITE_ONCE(tgids.bytes, bytes);
	}
	usage->bytes[TRACE_MEM_TGID_MAP] += bytes;
	return 0;
}

int ts_tgids_init(void)
{
	return ts_symbol("tgid_map", tgids.table) ?: ts_symbol("tgid_map_max", tgids.last);
}

// SPDX-License-Identifier: GPL-2.0
/*
 * The pages that tracing holds outside its ring buffers. Each kind has an
 * init function, which returns 0 or an error from ts_fail(), and an add
 * function for the table in usage.c.
 */
#include <linux/mm.h>
#include <linux/mutex.h>
#include <linux/percpu.h>
#include <linux/sched.h>
#include <linux/spinlock.h>

#include "types.h"

/* Event filters and uprobes each build their events in a page for each CPU. */

static void * __percpu *buffered_event;
static int *uprobe_users;

int ts_staging_init(void)
{
	int err = ts_symbol("trace_buffered_event", buffered_event);

	if (!err && IS_ENABLED(CONFIG_UPROBE_EVENTS))
		err = ts_symbol("uprobe_buffer_refcnt", uprobe_users);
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

/*
 * ftrace's function records. The kernel has ftrace_number_of_pages, but changes
 * it without a lock, so modules that load together can make it drift.
 */

static struct {
	struct mutex	*lock;		/* ftrace_lock */
	void		**first;	/* ftrace_pages_start */
	unsigned int	next, order;
} records;

static int records_init(void)
{
	static const struct ts_member members[] = {
		{ "next", &records.next, TS_POINTER },
		{ "order", &records.order, TS_INT },
		{}
	};

	return ts_symbol("ftrace_lock", records.lock) ?:
	       ts_symbol("ftrace_pages_start", records.first) ?:
	       ts_struct("ftrace_page", members, NULL);
}

static int records_add(u64 *bytes)
{
	void *group;

	if (mutex_lock_killable(records.lock))
		return -EINTR;
	for (group = *records.first; group; group = ts_field(void *, group, records.next))
		*bytes += PAGE_SIZE << ts_field(int, group, records.order);
	mutex_unlock(records.lock);
	return 0;
}

/* The function profiler has a chain of pages for each CPU. */

static struct {
	struct mutex	*lock;		/* ftrace_profile_lock */
	void __percpu	*stats;		/* ftrace_profile_stats */
	unsigned int	start, next;
} profiler;

/* A finished chain is long and never changes. Under ftrace_profile_lock. */
static DEFINE_PER_CPU(unsigned int, profiler_pages);

static int profiler_init(void)
{
	static const struct ts_member stat_members[] = {
		{ "start", &profiler.start, TS_POINTER },
		{}
	};
	static const struct ts_member page_members[] = {
		{ "next", &profiler.next, TS_POINTER },
		{}
	};

	return ts_symbol("ftrace_profile_lock", profiler.lock) ?:
	       ts_symbol("ftrace_profile_stats", profiler.stats) ?:
	       ts_struct("ftrace_profile_stat", stat_members, NULL) ?:
	       ts_struct("ftrace_profile_page", page_members, NULL);
}

static unsigned int profiler_chain_length(int cpu)
{
	void *page = ts_field(void *, per_cpu_ptr(profiler.stats, cpu), profiler.start);
	unsigned int length = 0;

	for (; page; page = ts_field(void *, page, profiler.next))
		length++;
	return length;
}

static int profiler_add(u64 *bytes)
{
	int cpu;

	if (mutex_lock_killable(profiler.lock))
		return -EINTR;
	for_each_possible_cpu(cpu) {
		unsigned int *pages = per_cpu_ptr(&profiler_pages, cpu);

		if (!*pages)
			*pages = profiler_chain_length(cpu);
		*bytes += (u64)*pages << PAGE_SHIFT;
	}
	mutex_unlock(profiler.lock);
	return 0;
}

int ts_functions_init(void)
{
	int err = 0;

	if (IS_ENABLED(CONFIG_DYNAMIC_FTRACE))
		err = records_init();
	if (!err && IS_ENABLED(CONFIG_FUNCTION_PROFILER))
		err = profiler_init();
	return err;
}

int ts_functions_add(int cpu, struct trace_mem_usage *usage)
{
	u64 *bytes = &usage->bytes[TRACE_MEM_FUNCTIONS];
	int err = 0;

	if (IS_ENABLED(CONFIG_DYNAMIC_FTRACE))
		err = records_add(bytes);
	if (!err && IS_ENABLED(CONFIG_FUNCTION_PROFILER))
		err = profiler_add(bytes);
	return err;
}

/* saved_cmdlines is one block of pages, which a resize frees without delay. */

static struct {
	arch_spinlock_t	*lock;		/* trace_cmdline_lock */
	void		**table;	/* savedcmd */
	unsigned int	size, count, names;
} cmdlines;

int ts_cmdlines_init(void)
{
	/* Where the names are behind a pointer, the table is still in slab. */
	static const struct ts_member members[] = {
		{ "cmdline_num", &cmdlines.count, TS_INT },
		{ "saved_cmdlines", &cmdlines.names, TS_FLEX_ARRAY },
		{}
	};

	return ts_symbol("trace_cmdline_lock", cmdlines.lock) ?:
	       ts_symbol("savedcmd", cmdlines.table) ?:
	       ts_struct("saved_cmdlines_buffer", members, &cmdlines.size);
}

int ts_cmdlines_add(int cpu, struct trace_mem_usage *usage)
{
	unsigned int count;

	/* As a read of saved_cmdlines_size. Those who record only try the lock. */
	preempt_disable();
	arch_spin_lock(cmdlines.lock);
	count = ts_field(unsigned int, *cmdlines.table, cmdlines.count);
	arch_spin_unlock(cmdlines.lock);
	preempt_enable();

	/* The order with which free_saved_cmdlines_buffer() would free it */
	usage->bytes[TRACE_MEM_CMDLINES] +=
		PAGE_SIZE << get_order(cmdlines.size + count * TASK_COMM_LEN);
	return 0;
}

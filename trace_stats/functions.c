// SPDX-License-Identifier: GPL-2.0
/*
 * The pages of ftrace's function records and of its profiler, as a source for
 * the table in usage.c.
 */
#include <linux/mm.h>
#include <linux/mutex.h>
#include <linux/percpu.h>

#include "types.h"

/*
 * The records are in groups of pages. The kernel has ftrace_number_of_pages, but
 * changes it without a lock, so modules that load together can make it drift.
 */

static struct {
	struct mutex	*lock;		/* ftrace_lock */
	void		**first;	/* ftrace_pages_start */
	void		**last;		/* ftrace_pages */
	unsigned int	next, order, start, count, record_size;
} records;

/* A block of pages is aligned to its size, and has room for the records in it. */
static bool records_fit(void)
{
	void *group, *next = *records.first;
	unsigned int order, count;
	unsigned long start;

	do {
		group = next;
		if (!ts_peek(next, group, records.next) || !ts_peek(order, group, records.order) ||
		    !ts_peek(start, group, records.start) ||
		    !ts_peek(count, group, records.count) ||
		    order >= 32 - PAGE_SHIFT || !IS_ALIGNED(start, PAGE_SIZE << order) ||
		    (u64)count * records.record_size > PAGE_SIZE << order)
			return false;
	} while (next && group != *records.last);
	return !next && group == *records.last;
}

static int records_init(void)
{
	static const struct ts_member members[] = {
		{ "next", &records.next, TS_POINTER },
		{ "order", &records.order, TS_INT },
		{ "records", &records.start, TS_POINTER },
		{ "index", &records.count, TS_INT },
		{}
	};
	int err;

	err = ts_symbol("ftrace_lock", records.lock) ?:
	      ts_symbol("ftrace_pages_start", records.first) ?:
	      ts_symbol("ftrace_pages", records.last) ?:
	      ts_struct("ftrace_page", members, NULL) ?:
	      ts_struct("dyn_ftrace", NULL, &records.record_size);
	if (err)
		return err;

	if (mutex_lock_killable(records.lock))
		return ts_interrupted();
	if (!records_fit())
		err = ts_mismatch("a group of function records");
	mutex_unlock(records.lock);
	return err;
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
	unsigned int	start, in_use, next;
} profiler;

/* A finished chain is long and never changes. Under ftrace_profile_lock. */
static DEFINE_PER_CPU(int, profiler_pages);

static int profiler_init(void)
{
	static const struct ts_member stat_members[] = {
		{ "start", &profiler.start, TS_POINTER },
		{ "pages", &profiler.in_use, TS_POINTER },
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

/* It must be of whole pages, and pass through the one in use. -EIO if not. */
static int profiler_chain_length(int cpu)
{
	void *stat = per_cpu_ptr(profiler.stats, cpu);
	void *page = ts_field(void *, stat, profiler.start);
	void *in_use = READ_ONCE(ts_field(void *, stat, profiler.in_use));
	int length = 0;

	while (page) {
		if (page == in_use)
			in_use = NULL;
		if (!PAGE_ALIGNED(page) || ++length > USHRT_MAX ||
		    !ts_peek(page, page, profiler.next))
			return -EIO;
	}
	return in_use ? -EIO : length;
}

static int profiler_add(u64 *bytes)
{
	int cpu, err = 0;

	if (mutex_lock_killable(profiler.lock))
		return -EINTR;
	for_each_possible_cpu(cpu) {
		int *pages = per_cpu_ptr(&profiler_pages, cpu);

		if (!*pages)
			*pages = profiler_chain_length(cpu);
		if (*pages < 0)
			err = *pages;
		else
			*bytes += (u64)*pages << PAGE_SHIFT;
	}
	mutex_unlock(profiler.lock);
	return err;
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

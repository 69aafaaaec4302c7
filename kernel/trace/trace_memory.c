// SPDX-License-Identifier: GPL-2.0
/*
 * The trace_stats/ directory: how much memory tracing holds.
 *
 * This file only gathers what the owners of that memory report.
 */
#include <linux/cpumask.h>
#include <linux/init.h>
#include <linux/mutex.h>
#include <linux/ring_buffer.h>
#include <linux/seq_file.h>
#include <linux/tracefs.h>

#include "ring_buffer_memory.h"
#include "trace.h"

static void trace_buffer_add_mem(struct trace_buffer *buffer, int cpu,
				 struct trace_mem_usage *usage, enum trace_mem_key key)
{
	usage->bytes[TRACE_MEM_METADATA] += ring_buffer_slab_mem(buffer);
	usage->bytes[key] += ring_buffer_mem(buffer, cpu);
}

/**
 * trace_array_add_mem - add up the memory of a trace array
 * @tr: The trace array, which the caller keeps from being removed
 * @cpu: A CPU, or RING_BUFFER_ALL_CPUS
 * @usage: What to add to
 */
void trace_array_add_mem(struct trace_array *tr, int cpu, struct trace_mem_usage *usage)
{
	struct trace_buffer *live, *snapshot = NULL;

	/*
	 * update_max_tr() swaps the two with two stores, between which they
	 * are the same. It does so with interrupts off, so the wait is short.
	 */
	for (;;) {
		live = READ_ONCE(tr->array_buffer.buffer);
#ifdef CONFIG_TRACER_SNAPSHOT
		snapshot = READ_ONCE(tr->snapshot_buffer.buffer);
#endif
		if (live != snapshot)
			break;
		cpu_relax();
	}

	/* Of the flags, this one does not change after boot. */
	if (!(data_race(tr->flags) & TRACE_ARRAY_FL_VMALLOC))
		usage->bytes[TRACE_MEM_PERSISTENT] += tr->range_addr_size;

	/* Whether it is a copy is settled at boot. */
	if (data_race(tr->flags) & TRACE_ARRAY_FL_VMALLOC)
		usage->bytes[TRACE_MEM_BACKUP] += tr->range_addr_size;

	trace_buffer_add_mem(live, cpu, usage, TRACE_MEM_BUFFERS);
	if (snapshot)
		trace_buffer_add_mem(snapshot, cpu, usage, TRACE_MEM_SNAPSHOT);
}

/* The caller keeps ftrace_trace_arrays from changing. */
void trace_mem_add_buffers(struct trace_mem_usage *usage, int cpu)
{
	unsigned long mark = ring_buffer_mem_mark(cpu);
	struct trace_array *tr;

	list_for_each_entry(tr, &ftrace_trace_arrays, list)
		trace_array_add_mem(tr, cpu, usage);
	trace_mem_add_transit(usage, cpu);
	trace_buffer_add_mem(trace_temp_buffer(), cpu, usage, TRACE_MEM_BUFFERS);

	usage->unlisted = ring_buffer_unclaimed_mem(mark, cpu, usage->bytes[TRACE_MEM_BUFFERS] +
						    usage->bytes[TRACE_MEM_SNAPSHOT]);
}

/**
 * trace_mem_gather - find what all of tracing holds
 * @usage: The result, which must start as all zeroes
 * @cpu: A CPU, or RING_BUFFER_ALL_CPUS
 *
 * For one CPU, only the keys with TRACE_MEM_F_CPU have a meaning.
 */
void trace_mem_gather(struct trace_mem_usage *usage, int cpu)
{
	trace_mem_lock_arrays();
	trace_mem_add_buffers(usage, cpu);
	trace_mem_add_hidden(usage, cpu);
	trace_mem_unlock_arrays();

	usage->bytes[TRACE_MEM_OTHER_BUFFERS] = usage->unlisted;
	usage->bytes[TRACE_MEM_READ_PAGES] = ring_buffer_read_pages_mem(cpu);
	usage->bytes[TRACE_MEM_MMAP_PAGES] = ring_buffer_meta_pages_mem(cpu);
	usage->bytes[TRACE_MEM_METADATA] = ring_buffer_slab_mem(NULL);
	usage->bytes[TRACE_MEM_EVENTS] = eventfs_mem();
	usage->bytes[TRACE_MEM_TRACEFS] = tracefs_mem();
	trace_mem_add_counts(usage, cpu);
}

static int total_memory_show(struct seq_file *m, void *v)
{
	struct trace_mem_usage usage = { };
	int cpu = (long)m->private;
	unsigned int flags = cpu == RING_BUFFER_ALL_CPUS ? 0 : TRACE_MEM_F_CPU;

	trace_mem_gather(&usage, cpu);
	trace_mem_print_list(m, trace_mem_keys(flags), &usage);
	return 0;
}

static int page_memory_show(struct seq_file *m, void *v)
{
	struct trace_mem_usage usage = { };

	trace_mem_gather(&usage, RING_BUFFER_ALL_CPUS);
	trace_mem_print_sum(m, trace_mem_keys(TRACE_MEM_F_PAGES), &usage);
	return 0;
}

/* The table is made at once, so an open file holds on to no instance. */
static int instance_memory_show(struct seq_file *m, void *v)
{
	unsigned long keys = trace_mem_keys(TRACE_MEM_F_INSTANCE);
	struct trace_array *tr;

	trace_mem_print_header(m, keys);

	trace_mem_lock_arrays();
	list_for_each_entry_reverse(tr, &ftrace_trace_arrays, list) {
		struct trace_mem_usage usage = { };

		trace_array_add_mem(tr, RING_BUFFER_ALL_CPUS, &usage);
		trace_mem_print_row(m, keys, &usage, tr->name);
	}
	trace_mem_print_transit(m, keys);
	trace_mem_unlock_arrays();
	return 0;
}

#define DEFINE_TRACE_MEM_FILE(name)						\
static int name##_open(struct inode *inode, struct file *file)			\
{										\
	return tracing_check_open_get_tr(NULL) ?:				\
	       single_open(file, name##_show, inode->i_private);		\
}										\
										\
static const struct file_operations name##_fops = {				\
	.open		= name##_open,						\
	.read		= seq_read,						\
	.llseek		= seq_lseek,						\
	.release	= single_release,					\
}

DEFINE_TRACE_MEM_FILE(total_memory);
DEFINE_TRACE_MEM_FILE(page_memory);
DEFINE_TRACE_MEM_FILE(instance_memory);

static __init struct dentry *create_dir(const char *name, struct dentry *parent)
{
	struct dentry *dir = tracefs_create_dir(name, parent);

	if (!dir)
		pr_warn("Could not create tracefs '%s' directory\n", name);
	return dir;
}

static __init void create_total_file(struct dentry *dir, long cpu)
{
	trace_create_file("total_memory_kb", TRACE_MODE_READ, dir, (void *)cpu,
			  &total_memory_fops);
}

static __init void create_per_cpu_files(struct dentry *parent)
{
	struct dentry *per_cpu_dir, *dir;
	char name[16];
	int cpu;

	per_cpu_dir = create_dir("per_cpu", parent);
	if (!per_cpu_dir)
		return;

	for_each_possible_cpu(cpu) {
		snprintf(name, sizeof(name), "cpu%d", cpu);
		dir = create_dir(name, per_cpu_dir);
		if (!dir)
			return;
		create_total_file(dir, cpu);
	}
}

static __init int trace_mem_init(void)
{
	struct dentry *dir;

	if (tracing_init_dentry())
		return 0;

	dir = create_dir("trace_stats", NULL);
	if (!dir)
		return 0;

	create_total_file(dir, RING_BUFFER_ALL_CPUS);
	create_per_cpu_files(dir);
	trace_create_file("page_memory_kb", TRACE_MODE_READ, dir, NULL, &page_memory_fops);
	trace_create_file("instance_memory_kb", TRACE_MODE_READ, dir, NULL, &instance_memory_fops);
	return 0;
}
fs_initcall(trace_mem_init);

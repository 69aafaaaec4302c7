/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _TRACE_MEMORY_H
#define _TRACE_MEMORY_H

#include <linux/types.h>

#include "trace_memory_format.h"

struct objpool_head;
struct trace_array;
struct trace_buffer;

/* These exist with CONFIG_TRACE_STATS. A CPU can be RING_BUFFER_ALL_CPUS. */
struct trace_buffer *trace_temp_buffer(void);
void trace_array_add_mem(struct trace_array *tr, int cpu, struct trace_mem_usage *usage);
void trace_mem_gather(struct trace_mem_usage *usage, int cpu);

void trace_mem_add_buffers(struct trace_mem_usage *usage, int cpu);
void trace_mem_lock_arrays(void);
void trace_mem_unlock_arrays(void);
void trace_mem_set_transit(struct trace_array *tr);
void trace_mem_hide_buffers(struct trace_array *tr);
void trace_mem_end_transit(void);
void trace_mem_add_transit(struct trace_mem_usage *usage, int cpu);
void trace_mem_add_hidden(struct trace_mem_usage *usage, int cpu);
void trace_mem_print_transit(struct seq_file *m, unsigned long keys);

void trace_mem_add_counts(struct trace_mem_usage *usage, int cpu);
s64 trace_mem_pool_size(struct objpool_head *pool);
s64 trace_mem_size(const void *ptr);
void __trace_mem_add(enum trace_mem_key key, int cpu, s64 bytes);
void __trace_mem_charge(enum trace_mem_key key, const void *owner, size_t bytes, gfp_t gfp);
void __trace_mem_uncharge(const void *owner);

/*
 * How owners report their memory, in any configuration. These are macros so
 * that working out a size costs nothing without CONFIG_TRACE_STATS.
 */
#define trace_mem_do(call)	do { if (IS_ENABLED(CONFIG_TRACE_STATS)) call; } while (0)

/* For memory whose size is still known when it goes. A CPU of -1 is none. */
#define trace_mem_add_cpu(key, cpu, bytes)	trace_mem_do(__trace_mem_add(key, cpu, bytes))
#define trace_mem_sub_cpu(key, cpu, bytes)	trace_mem_add_cpu(key, cpu, -(s64)(bytes))
#define trace_mem_add(key, bytes)		trace_mem_add_cpu(key, -1, bytes)
#define trace_mem_sub(key, bytes)		trace_mem_sub_cpu(key, -1, bytes)

/*
 * For the rest. A charge replaces any earlier one of the same owner, and an
 * owner that has none can be uncharged.
 */
#define trace_mem_charge(key, owner, bytes) \
	trace_mem_do(__trace_mem_charge(key, owner, bytes, GFP_KERNEL))
#define trace_mem_uncharge(owner)		trace_mem_do(__trace_mem_uncharge(owner))

#endif /* _TRACE_MEMORY_H */

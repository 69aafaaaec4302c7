/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _TRACE_MEMORY_H
#define _TRACE_MEMORY_H

#include <linux/atomic.h>
#include <linux/cpumask.h>
#include <linux/percpu.h>
#include <linux/ring_buffer.h>
#include <linux/types.h>
#include <asm/page.h>

#include "trace_memory_format.h"

struct trace_array;
struct trace_buffer;

/*
 * Whoever allocates memory for tracing reports it, in bytes, through a
 * function beside the allocation. They exist with CONFIG_TRACE_STATS,
 * and those that take a CPU also take RING_BUFFER_ALL_CPUS.
 * None of them may wait for a lock that is held across an allocation.
 */
u64 ring_buffer_mem(struct trace_buffer *buffer, int cpu);
void ring_buffer_add_mem(struct trace_buffer *buffer, int cpu,
			 struct trace_mem_usage *usage, enum trace_mem_key key);
void trace_array_add_mem(struct trace_array *tr, int cpu, struct trace_mem_usage *usage);
u64 ring_buffer_other_mem(int cpu);
u64 ring_buffer_read_pages_mem(int cpu);
u64 ring_buffer_meta_pages_mem(int cpu);
u64 ring_buffer_other_slab_mem(void);
u64 trace_buffered_event_mem(int cpu);
u64 trace_cmdlines_mem(void);

#ifdef CONFIG_TRACE_REMOTE
u64 trace_remote_mem(int cpu);
#else
static inline u64 trace_remote_mem(int cpu) { return 0; }
#endif

#ifdef CONFIG_UPROBE_EVENTS
u64 uprobe_buffer_mem(int cpu);
#else
static inline u64 uprobe_buffer_mem(int cpu) { return 0; }
#endif

#ifdef CONFIG_FUNCTION_TRACER
u64 ftrace_pages_mem(void);
#else
static inline u64 ftrace_pages_mem(void) { return 0; }
#endif

#ifdef CONFIG_TRACING_MAP
u64 tracing_map_mem(void);
#else
static inline u64 tracing_map_mem(void) { return 0; }
#endif

struct trace_buffer *trace_temp_buffer(void);
void trace_mem_gather(struct trace_mem_usage *usage, int cpu);

/* The bytes of a counter of pages, which can exceed a long on 32 bits */
static inline u64 trace_mem_bytes(const atomic_long_t *pages)
{
	return (u64)atomic_long_read(pages) << PAGE_SHIFT;
}

/* The CPUs that @cpu stands for, which is one or RING_BUFFER_ALL_CPUS */
static inline const struct cpumask *trace_mem_cpus(int cpu)
{
	return cpu == RING_BUFFER_ALL_CPUS ? cpu_possible_mask : cpumask_of(cpu);
}

static inline u64 trace_mem_cpu_bytes(atomic_long_t __percpu *pages, int cpu)
{
	u64 bytes = 0;
	int i;

	for_each_cpu(i, trace_mem_cpus(cpu))
		bytes += trace_mem_bytes(per_cpu_ptr(pages, i));
	return bytes;
}

#ifdef CONFIG_TRACE_STATS
#define trace_mem_count(counter, delta)	atomic_long_add(delta, counter)
void trace_mem_lock_arrays(void);
void trace_mem_unlock_arrays(void);
#else
/* Not a function, so that the counter need not exist. */
#define trace_mem_count(...)		do { } while (0)
static inline void trace_mem_lock_arrays(void) { }
static inline void trace_mem_unlock_arrays(void) { }
#endif

#endif /* _TRACE_MEMORY_H */

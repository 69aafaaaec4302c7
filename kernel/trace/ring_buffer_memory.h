/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _RING_BUFFER_MEMORY_H
#define _RING_BUFFER_MEMORY_H

#include <linux/types.h>

struct trace_buffer;

/*
 * The memory of ring buffers, with CONFIG_TRACE_STATS. None of these takes a
 * lock, and a CPU can be RING_BUFFER_ALL_CPUS.
 */
u64 ring_buffer_read_pages_mem(int cpu);
u64 ring_buffer_meta_pages_mem(int cpu);
u64 ring_buffer_slab_mem(struct trace_buffer *buffer);
u64 ring_buffer_mem(struct trace_buffer *buffer, int cpu);
u64 ring_buffer_unclaimed_mem(unsigned long mark, int cpu, u64 claimed);
unsigned long ring_buffer_mem_mark(int cpu);

#endif /* _RING_BUFFER_MEMORY_H */

/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _TRACE_STATS_LAYOUT_H
#define _TRACE_STATS_LAYOUT_H

#include <linux/cpumask.h>
#include <linux/list.h>
#include <linux/mutex.h>

#include "types.h"

/* The offset of a member whose feature this kernel does not have */
#define TS_ABSENT	(~0U)

/* Where the kernel keeps its ring buffers. Members have the kernel's names. */
struct ts_layout {
	struct list_head	*ftrace_trace_arrays;	/* newest first */
	struct mutex		*trace_types_lock;	/* covers that list */
	void			**temp_buffer;

	struct {
		unsigned int	list, name, flags, array_buffer, snapshot_buffer;
		unsigned int	range_addr_size;
	} array;					/* struct trace_array */
	struct {
		unsigned int	tr, buffer;
	} array_buffer;					/* struct array_buffer */
	struct {
		unsigned int	cpumask, mutex, buffers, node, subbuf_order;
		unsigned int	range_addr_start, remote;
	} buffer;					/* struct trace_buffer */
	struct {
		unsigned int	cpu, buffer, nr_pages, resize_disabled, meta_page;
	} cpu_buffer;					/* struct ring_buffer_per_cpu */

	/* The part of a sub-buffer that holds no events */
	unsigned int		subbuf_header;

	/* Android's remotes have a descriptor for the reader's sub-buffer, and no other. */
	bool			bare_remotes;

	/* The slab that a buffer takes once, and for each of the others */
	unsigned int		buffer_slab, cpu_slab, subbuf_slab, iterator_slab;
};

extern struct ts_layout ts_layout;

/* The flag of a trace array whose range is a backup; 0 if there are none */
extern unsigned int ts_backup_flag;

int ts_layout_init(void);
int ts_ranges_init(void);
bool ts_has_remotes(void);

/* The value of an optional member, or 0 where it is absent */
#define ts_optional(type, base, offset)					\
({									\
	unsigned int __offset = (offset);				\
									\
	__offset == TS_ABSENT ? (type)0 : READ_ONCE(ts_field(type, base, __offset)); \
})

static inline void *ts_array_of(struct list_head *node)
{
	return (void *)node - ts_layout.array.list;
}

static inline struct mutex *ts_buffer_mutex(void *buffer)
{
	return buffer + ts_layout.buffer.mutex;
}

static inline const struct cpumask *ts_buffer_cpumask(void *buffer)
{
	return ts_field(cpumask_var_t, buffer, ts_layout.buffer.cpumask);
}

#endif /* _TRACE_STATS_LAYOUT_H */

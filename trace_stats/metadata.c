// SPDX-License-Identifier: GPL-2.0
/*
 * What buffers.c needs to count a ring buffer's slab and meta pages. It is tried
 * on temp_buffer, which nothing ever resizes, reads or maps. The functions here
 * return 0 or an error from ts_fail(), for the table in usage.c.
 */
#include <linux/cache.h>
#include <linux/slab.h>

#include "layout.h"

/* The low bits of a link between sub-buffers are flags. */
#define LINK_FLAGS	3UL

/* That of the CPU which booted. KFENCE, whose sizes differ, had not started then. */
static void *first_cpu_buffer(void *buffer)
{
	void **cpu_buffers = ts_field(void **, buffer, ts_layout.buffer.buffers);

	return cpu_buffers[cpumask_first(ts_buffer_cpumask(buffer))];
}

/* ring_buffer.c pads most of its allocations to whole cache lines. */
static unsigned int slab_size(size_t size)
{
	return ts_kmalloc_size_roundup(ALIGN(size, cache_line_size()));
}

static bool is_ring_of(struct list_head *first, unsigned long length)
{
	struct list_head *node = first, links;

	while (length-- && ts_peek(links, node, 0)) {
		node = (void *)((unsigned long)links.next & ~LINK_FLAGS);
		if (node == first)
			return !length;
	}
	return false;
}

int ts_metadata_init(void)
{
	unsigned int buffer_size, cpu_size, subbuf_size, iterator_size, pages, list;
	const struct ts_member cpu_members[] = { { "pages", &pages, TS_POINTER }, {} };
	const struct ts_member subbuf_members[] = { { "list", &list, TS_LIST_HEAD }, {} };
	void *buffer = *ts_layout.temp_buffer, *cpu_buffer = first_cpu_buffer(buffer), *ring;
	int err;

	err = ts_struct("trace_buffer", NULL, &buffer_size) ?:
	      ts_struct("ring_buffer_per_cpu", cpu_members, &cpu_size) ?:
	      ts_struct("buffer_page", subbuf_members, &subbuf_size) ?:
	      ts_struct("ring_buffer_iter", NULL, &iterator_size);
	if (err)
		return err;

	ring = ts_field(void *, cpu_buffer, pages);
	if (!is_ring_of(ring, ts_field(unsigned long, cpu_buffer, ts_layout.cpu_buffer.nr_pages)))
		return ts_mismatch("the ring of sub-buffers");

	if (ksize(buffer) != slab_size(buffer_size) || ksize(cpu_buffer) != slab_size(cpu_size) ||
	    ksize(ring - list) != slab_size(subbuf_size))
		return ts_mismatch("the size of a descriptor");

	ts_layout.buffer_slab = slab_size(buffer_size) + slab_size(nr_cpu_ids * sizeof(void *));
	if (IS_ENABLED(CONFIG_CPUMASK_OFFSTACK))
		ts_layout.buffer_slab += ts_kmalloc_size_roundup(cpumask_size());
	ts_layout.cpu_slab = slab_size(cpu_size);
	ts_layout.subbuf_slab = slab_size(subbuf_size);
	ts_layout.iterator_slab = ts_kmalloc_size_roundup(iterator_size);
	return 0;
}

int ts_holders_init(void)
{
	void *cpu_buffer = first_cpu_buffer(*ts_layout.temp_buffer);

	if (atomic_read(cpu_buffer + ts_layout.cpu_buffer.resize_disabled) ||
	    ts_optional(unsigned long, cpu_buffer, ts_layout.cpu_buffer.meta_page))
		return ts_mismatch("a buffer that nothing holds");
	return 0;
}

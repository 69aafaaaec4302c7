// SPDX-License-Identifier: GPL-2.0
/*
 * The relay buffers of block traces, as a source for the table in usage.c.
 *
 * relay_channels_mutex keeps the buffers of every channel on the list. A channel
 * leaves the list when its trace is torn down, so we miss the buffers that a
 * process then still has open.
 */
#include <linux/mm.h>
#include <linux/mutex.h>
#include <linux/percpu.h>
#include <linux/relay.h>

#include "types.h"

static struct list_head *channels;	/* relay_channels */
static struct mutex *channels_mutex;
static const void *callbacks;		/* those that blktrace gives to relay */

/* Read a member of a struct that may not be one, without a fault. */
#define peek(var, member)	ts_peek(var, &(member), 0)

/* Each buffer must point back, and have the pages that the channel's sizes call for. */
static bool add_channel(struct rchan *chan, u64 *bytes)
{
	size_t subbuf_size, n_subbufs, alloc_size;
	typeof(chan->buf) bufs;
	const void *cb;
	int cpu;

	if (!peek(subbuf_size, chan->subbuf_size) || !peek(n_subbufs, chan->n_subbufs) ||
	    !peek(alloc_size, chan->alloc_size) || !peek(cb, chan->cb) || !peek(bufs, chan->buf) ||
	    !alloc_size || alloc_size != PAGE_ALIGN(subbuf_size * n_subbufs))
		return false;
	if (cb != callbacks)
		return true;

	for_each_possible_cpu(cpu) {
		struct rchan_buf *buf;
		struct rchan *owner;
		unsigned int pages;

		if (!ts_peek(buf, per_cpu_ptr(bufs, cpu), 0))
			return false;
		if (!buf)
			continue;
		if (!peek(owner, buf->chan) || !peek(pages, buf->page_count) ||
		    owner != chan || pages != alloc_size >> PAGE_SHIFT)
			return false;
		*bytes += alloc_size;
	}
	return true;
}

static bool add_channels(u64 *bytes)
{
	struct list_head *prev = channels, *node = channels->next, links;

	for (; node != channels; prev = node, node = links.next) {
		if (!ts_peek(links, node, 0) || links.prev != prev ||
		    !add_channel(list_entry(node, struct rchan, list), bytes))
			return false;
	}
	return true;
}

int ts_blktrace_add(int cpu, struct trace_mem_usage *usage)
{
	bool sound;

	if (!IS_ENABLED(CONFIG_BLK_DEV_IO_TRACE) || list_empty(channels))
		return 0;

	if (mutex_lock_killable(channels_mutex))
		return -EINTR;
	sound = add_channels(&usage->bytes[TRACE_MEM_BLKTRACE]);
	mutex_unlock(channels_mutex);
	return sound ? 0 : -EIO;
}

int ts_blktrace_init(void)
{
	if (!IS_ENABLED(CONFIG_BLK_DEV_IO_TRACE))
		return 0;

	return ts_symbol("relay_channels", channels) ?:
	       ts_symbol("relay_channels_mutex", channels_mutex) ?:
	       ts_symbol("blk_relay_callbacks", callbacks);
}

// SPDX-License-Identifier: GPL-2.0
/*
 * The relay buffers of block traces.
 */
#include "parts.h"

/* It must point back, and have the pages that the channel's sizes call for. */
static void count_buffer(struct ts_walk *w, u64 chan, u64 buf)
{
	u64 size = ts_number(w, chan, rchan, alloc_size);

	ts_check(w, ts_pointer(w, buf, rchan_buf, chan) == chan &&
		 ts_number(w, buf, rchan_buf, page_count) * ts_machine.page_size == size,
		 "a relay buffer", buf);
	ts_add(w, BLKTRACE, size);
}

static void count_channel(struct ts_walk *w, u64 chan)
{
	u64 size = ts_number(w, chan, rchan, alloc_size);
	u64 asked = ts_number(w, chan, rchan, subbuf_size) * ts_number(w, chan, rchan, n_subbufs);
	unsigned int cpu;

	ts_check(w, size && size == ts_align(asked, ts_machine.page_size), "a relay channel", chan);
	if (ts_pointer(w, chan, rchan, cb) != ts_symbol(w, blk_relay_callbacks))
		return;

	ts_for_each_cpu(cpu) {
		u64 buf = ts_nth(w, ts_per_cpu(w, ts_pointer(w, chan, rchan, buf), cpu), 0);

		if (buf)
			count_buffer(w, chan, buf);
	}
}

static u64 peek(u64 object, const struct ts_member *member)
{
	u64 value;

	return ts_peek(object + member->offset, member->size, &value) ? value : 0;
}

/* The data of a removed file can be anything, or freed, so these reads may fail. */
static void count_if_left(struct ts_walk *w, u64 inode)
{
	u64 buf = ts_pointer(w, inode, inode, i_private), slot;
	u64 chan = peek(buf, ts_member(w, rchan_buf, chan));
	u64 cpu = peek(buf, ts_member(w, rchan_buf, cpu));
	u64 dentry = peek(buf, ts_member(w, rchan_buf, dentry));

	if (peek(dentry, ts_member(w, dentry, d_inode)) != inode || cpu >= ts_machine.nr_cpu_ids ||
	    peek(chan, ts_member(w, rchan, cb)) != ts_symbol(w, blk_relay_callbacks) ||
	    !peek(buf, ts_member(w, rchan_buf, finalized)))
		return;

	/* A buffer is taken out of its channel before it is freed. */
	slot = ts_per_cpu(w, peek(chan, ts_member(w, rchan, buf)), cpu);
	if (ts_peek(slot, ts_pointer_size(w), &slot) && slot == buf)
		count_buffer(w, chan, buf);
}

/*
 * A channel leaves relay's list when its trace is torn down. A buffer that a process
 * has open then stays, and only the inode of its removed file in debugfs leads to it.
 */
static void count_left_open(struct ts_walk *w)
{
	u64 mount = ts_nth(w, ts_symbol(w, debugfs_mount), 0), inode, super;

	super = mount ? ts_pointer(w, mount, vfsmount, mnt_sb) : 0;
	if (!super || !ts_number(w, super, super_block, s_remove_count) || !ts_enter(w, TS_RCU, 0))
		return;
	ts_for_each(w, inode, ts_at(w, super, super_block, s_inodes), inode, i_sb_list) {
		if (!ts_number(w, inode, inode, i_nlink))
			count_if_left(w, inode);
	}
	ts_leave(w, TS_RCU, 0);
}

void ts_count_blktrace(struct ts_walk *w)
{
	u64 chan;

	if (!ts_has_type(blk_trace) || !ts_lock(w, relay_channels_mutex))
		return;
	ts_for_each(w, chan, ts_symbol(w, relay_channels), rchan, list)
		count_channel(w, chan);
	count_left_open(w);
	ts_unlock(w, relay_channels_mutex);
}

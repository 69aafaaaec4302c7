// SPDX-License-Identifier: GPL-2.0
/*
 * The inodes and dentries that tracefs pins, as a source for the table in usage.c.
 *
 * Each file pins the file system, so the count of pins is the number of files.
 * That ends with eventfs, whose top directory never gives its pin back. But
 * eventfs also takes away all but a hundredth of an instance's files.
 */
#include <linux/fs.h>
#include <linux/magic.h>
#include <linux/mount.h>
#include <linux/slab.h>

#include "types.h"

/* Files can come and go while we compare the two counts. */
#define IN_FLIGHT	16

static const int *pins;		/* tracefs_mount_count */
static unsigned int file_size;

static bool pins_are_files(struct super_block *sb)
{
	int files = 0, pinned;
	struct inode *inode;

	spin_lock(&sb->s_inode_list_lock);
	list_for_each_entry(inode, &sb->s_inodes, i_sb_list)
		files += READ_ONCE(inode->i_nlink) > 0;
	pinned = READ_ONCE(*pins);
	spin_unlock(&sb->s_inode_list_lock);

	return abs(files - pinned) <= IN_FLIGHT;
}

int ts_inodes_init(void)
{
	struct vfsmount **mount;
	struct super_block *sb;
	unsigned long magic;
	struct inode *root;
	int err;

	if (ts_has_symbol("eventfs_create_events_dir"))
		return -ENODATA;

	err = ts_symbol("tracefs_mount_count", pins) ?: ts_symbol("tracefs_mount", mount);
	if (err)
		return err;

	if (!ts_peek(sb, *mount, offsetof(struct vfsmount, mnt_sb)) ||
	    !ts_peek(magic, sb, offsetof(struct super_block, s_magic)) || magic != TRACEFS_MAGIC)
		return ts_mismatch("the mount of tracefs");
	if (!pins_are_files(sb))
		return ts_mismatch("their number");

	/* All are from the same caches as the root's. */
	root = d_inode(sb->s_root);
	file_size = ksize(root) + ksize(sb->s_root);
#ifdef CONFIG_SECURITY
	file_size += ksize(root->i_security);
#endif
	return 0;
}

int ts_inodes_add(int cpu, struct trace_mem_usage *usage)
{
	usage->bytes[TRACE_MEM_TRACEFS] += (u64)READ_ONCE(*pins) * file_size;
	return 0;
}

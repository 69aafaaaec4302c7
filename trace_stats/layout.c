// SPDX-License-Identifier: GPL-2.0
/*
 * The symbols and members that lead to the ring buffers. The differences
 * between kernel series are all here, and none is decided by a version number.
 */
#include <linux/cache.h>

#include "layout.h"

struct ts_layout ts_layout __read_mostly = {
	.array.snapshot_buffer		= TS_ABSENT,
	.array.range_addr_size		= TS_ABSENT,
	.buffer.subbuf_order		= TS_ABSENT,
	.buffer.range_addr_start	= TS_ABSENT,
	.buffer.remote			= TS_ABSENT,
	.cpu_buffer.meta_page		= TS_ABSENT,
};

unsigned int ts_backup_flag __read_mostly;

/* A symbol that came with each feature */
#define ORDERS		"ring_buffer_subbuf_order_set"
#define MMAP		"ring_buffer_map"
#define RANGES		"__ring_buffer_alloc_range"
#define REMOTES		"__ring_buffer_alloc_remote"
#define WRITERS		"ring_buffer_poll_writer"	/* remotes in Android 15 and 16 */
#define EXT_WRITERS	"ring_buffer_alloc_ext"		/* and in Android 14 */

static const struct ts_member array_members[] = {
	{ "list", &ts_layout.array.list, TS_LIST_HEAD },
	{ "name", &ts_layout.array.name, TS_POINTER },
	{ "flags", &ts_layout.array.flags, TS_INT },
	{ "array_buffer", &ts_layout.array.array_buffer, TS_ANY_STRUCT },
	{ "range_addr_size", &ts_layout.array.range_addr_size, TS_LONG, RANGES },
	{}
};

static const struct ts_member array_buffer_members[] = {
	{ "tr", &ts_layout.array_buffer.tr, TS_POINTER },
	{ "buffer", &ts_layout.array_buffer.buffer, TS_POINTER },
	{}
};

static const struct ts_member buffer_members[] = {
	{ "cpumask", &ts_layout.buffer.cpumask, TS_CPUMASK_VAR },
	{ "mutex", &ts_layout.buffer.mutex, TS_MUTEX },
	{ "buffers", &ts_layout.buffer.buffers, TS_POINTER },
	{ "node", &ts_layout.buffer.node, TS_HLIST_NODE },
	{ "subbuf_order", &ts_layout.buffer.subbuf_order, TS_INT, ORDERS },
	{ "range_addr_start", &ts_layout.buffer.range_addr_start, TS_LONG, RANGES },
	{ "remote", &ts_layout.buffer.remote, TS_POINTER, REMOTES },
	{ "writer", &ts_layout.buffer.remote, TS_POINTER, WRITERS },
	{}
};

static const struct ts_member cpu_buffer_members[] = {
	{ "cpu", &ts_layout.cpu_buffer.cpu, TS_INT },
	{ "buffer", &ts_layout.cpu_buffer.buffer, TS_POINTER },
	{ "nr_pages", &ts_layout.cpu_buffer.nr_pages, TS_LONG },
	{ "resize_disabled", &ts_layout.cpu_buffer.resize_disabled, TS_ATOMIC },
	{ "meta_page", &ts_layout.cpu_buffer.meta_page, TS_POINTER, MMAP },
	{}
};

static const struct ts_member subbuf_members[] = {
	{ "data", &ts_layout.subbuf_header, TS_FLEX_ARRAY },
	{}
};

static int find_snapshot(void)
{
	struct ts_member members[] = {
		{ "snapshot_buffer", &ts_layout.array.snapshot_buffer, TS_ANY_STRUCT },
		{}
	};

	if (!IS_ENABLED(CONFIG_TRACER_SNAPSHOT) && !IS_ENABLED(CONFIG_TRACER_MAX_TRACE))
		return 0;

	if (ts_has_member("trace_array", "max_buffer"))
		members[0].name = "max_buffer";
	return ts_struct("trace_array", members, NULL);
}

/**
 * ts_layout_init - fill in ts_layout
 *
 * Return: 0, or an error from ts_fail().
 */
int ts_layout_init(void)
{
	ts_layout.bare_remotes = ts_has_member("trace_buffer", "writer");

	return ts_symbol("ftrace_trace_arrays", ts_layout.ftrace_trace_arrays) ?:
	       ts_symbol("trace_types_lock", ts_layout.trace_types_lock) ?:
	       ts_symbol("temp_buffer", ts_layout.temp_buffer) ?:
	       ts_struct("trace_array", array_members, NULL) ?:
	       find_snapshot() ?:
	       ts_struct("array_buffer", array_buffer_members, NULL) ?:
	       ts_struct("trace_buffer", buffer_members, NULL) ?:
	       ts_struct("ring_buffer_per_cpu", cpu_buffer_members, NULL) ?:
	       ts_struct("buffer_data_page", subbuf_members, NULL);
}

/**
 * ts_has_remotes - tell whether a hypervisor can have buffers in this kernel
 *
 * Return: true if it can.
 */
bool ts_has_remotes(void)
{
	return IS_ENABLED(CONFIG_TRACE_REMOTE) || ts_layout.bare_remotes ||
	       ts_has_symbol(EXT_WRITERS);
}

/**
 * ts_ranges_init - learn to tell a backup from a persistent instance
 *
 * Return: 0, or an error from ts_fail().
 */
int ts_ranges_init(void)
{
	unsigned int sibling;
	int err;

	if (ts_layout.array.range_addr_size == TS_ABSENT)
		return 0;

	/* The flag's absence means no backups only if its enum is in the BTF. */
	err = ts_enumerator("TRACE_ARRAY_FL_VMALLOC", &ts_backup_flag);
	if (err == -ENOENT)
		err = ts_enumerator("TRACE_ARRAY_FL_GLOBAL", &sibling);
	return err ?: ts_check_ranges();
}

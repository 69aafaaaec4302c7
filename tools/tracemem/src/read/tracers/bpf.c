// SPDX-License-Identifier: GPL-2.0
/*
 * BPF's maps. A ring buffer is pages that no field of /proc/meminfo has. Any
 * other map is slab, vmalloc or percpu memory, of which the kernel gives the sum.
 */
#include <linux/bpf.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/set.h"
#include "base/words.h"
#include "read/finder.h"
#include "read/kernel/kernel.h"

/* A ring buffer's own structure, and a page each for its two positions */
#define RING_META_PAGES		3
/* BPF_MAP_TYPE_USER_RINGBUF, which older headers lack */
#define USER_RINGBUF		31

static struct set seen;		/* the ids of the maps that have been reported */

/* @process is NULL for a descriptor of our own. */
static void see_map(struct scan *scan, struct process *process, int fd)
{
	char *path = format("%sfdinfo/%d", process ? "" : "/proc/self/", fd);
	char *text = read_all(process ? process->dir : AT_FDCWD, path, NULL);
	u64 id, type, bytes;

	if (text && parse_field(text, "map_id", &id) && parse_field(text, "map_type", &type)) {
		bool ring = type == BPF_MAP_TYPE_RINGBUF || type == USER_RINGBUF;
		bool sized = parse_field(text, ring ? "max_entries" : "memlock", &bytes);
		u64 meta = ring ? RING_META_PAGES * scan->sys->page_size : 0;

		if (set_add(&seen, id, 0, 0))
			put_owner(scan, ring ? TRACER_BPF : TRACER_BPF_MAPS,
				  process ? process->pid : 0, process ? process_comm(process) : "",
				  sized ? DIV_ROUND_UP(bytes + meta, 1024) : UNSIZED, "");
	}
	free(text);
	free(path);
}

static void see_fd(struct process *process, const struct descriptor *fd)
{
	if (equal(fd->target, "anon_inode:bpf-map") && !equal(process_comm(process), KERNEL_READER))
		see_map(process->scan, process, fd->number);
}

static int bpf(int command, union bpf_attr *attr)
{
	return (int)syscall(SYS_bpf, command, attr, sizeof(*attr));
}

/* Every tracemem has one, to read the kernel with. */
static bool is_readers(int fd)
{
	struct bpf_map_info info = {};
	union bpf_attr attr;

	memset(&attr, 0, sizeof(attr));
	attr.info.bpf_fd = fd;
	attr.info.info_len = sizeof(info);
	attr.info.info = (uintptr_t)&info;
	return !bpf(BPF_OBJ_GET_INFO_BY_FD, &attr) && info.type == BPF_MAP_TYPE_ARRAY &&
	       equal(info.name, KERNEL_READER);
}

static void see_id(struct scan *scan, uint32_t id)
{
	union bpf_attr attr;
	int fd;

	memset(&attr, 0, sizeof(attr));
	attr.map_id = id;
	attr.open_flags = BPF_F_RDONLY;
	fd = bpf(BPF_MAP_GET_FD_BY_ID, &attr);
	if (fd < 0)
		return;
	if (!is_readers(fd))
		see_map(scan, NULL, fd);
	close(fd);
}

/* Add the maps that only a pin, a program or a mapping keeps. Root can list them. */
static void finish(struct scan *scan)
{
	union bpf_attr attr;

	memset(&attr, 0, sizeof(attr));
	while (!bpf(BPF_MAP_GET_NEXT_ID, &attr)) {
		attr.start_id = attr.next_id;
		if (!set_find(&seen, attr.start_id, 0))
			see_id(scan, attr.start_id);
	}
	set_clear(&seen);
}

const struct finder bpf_finder = { .see_fd = see_fd, .finish = finish };

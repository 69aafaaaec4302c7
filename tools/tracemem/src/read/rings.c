// SPDX-License-Identifier: GPL-2.0
/*
 * The ring buffers of perf and BPF. Several processes can have the same one,
 * so each is reported only when it is first seen.
 */
#include <linux/bpf.h>
#include <linux/perf_event.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/words.h"
#include "read/scan.h"

/* A BPF ring buffer's own structure, and a page each for its two positions */
#define BPF_META_PAGES		3
/* BPF_MAP_TYPE_USER_RINGBUF, which older headers lack */
#define BPF_USER_RINGBUF	31

#define PAGEMAP_PRESENT		(1ULL << 63)
#define PAGEMAP_FRAME		((1ULL << 55) - 1)

static bool contains(const u64 *ids, size_t count, u64 id)
{
	while (count--) {
		if (ids[count] == id)
			return true;
	}
	return false;
}

/* /proc shows the same inode for all events, so ask a copy of the descriptor. */
void rings_see_perf_fd(const struct rings *rings, struct process *process, int fd)
{
	int pidfd = rings->our_pids ? (int)syscall(SYS_pidfd_open, process->pid, 0) : -1;
	int event;
	u64 id;

	if (pidfd < 0)
		return;
	event = (int)syscall(SYS_pidfd_getfd, pidfd, fd, 0);
	close(pidfd);
	if (event < 0)
		return;
	if (!ioctl(event, PERF_EVENT_IOC_ID, &id))
		*APPEND(process->events, process->nr_events) = id;
	close(event);
}

static u64 frame_at(const struct rings *rings, const struct process *process, u64 address)
{
	int fd = openat(process->dir, "pagemap", O_RDONLY | O_CLOEXEC);
	off_t offset = (off_t)(address / rings->page_size * sizeof(u64));
	u64 entry = 0;

	if (fd < 0)
		return 0;
	if (pread(fd, &entry, sizeof(entry), offset) != sizeof(entry))
		entry = 0;
	close(fd);
	return entry & PAGEMAP_PRESENT ? entry & PAGEMAP_FRAME : 0;
}

/* One of the process's events that has not been given a buffer yet, or 0. */
static u64 spare_event(const struct rings *rings, const struct process *process, bool aux)
{
	for (size_t i = process->nr_events; i--;) {
		size_t j = rings->nr_perf;

		while (j && (rings->perf[j - 1].event != process->events[i] ||
			     rings->perf[j - 1].aux != aux))
			j--;
		if (!j)
			return process->events[i];
	}
	return 0;
}

/*
 * The page frame identifies a buffer. It is hidden without root, before the
 * page is touched, and on kernels that map buffers as VM_PFNMAP. Then we use
 * that an event has one buffer: once all the events of a process have theirs,
 * a further mapping of the same size is one of those again.
 */
static bool is_same(const struct perf_ring *old, const struct perf_ring *new,
		    const struct process *process)
{
	if (old->frame && new->frame)
		return old->frame == new->frame;
	return !new->event && old->bytes == new->bytes && old->aux == new->aux &&
	       contains(process->events, process->nr_events, old->event);
}

void rings_see_perf_mapping(struct rings *rings, struct process *process,
			    const struct mapping *map)
{
	struct perf_ring ring = {
		.frame = frame_at(rings, process, map->start),
		.event = spare_event(rings, process, map->offset),
		.bytes = map->end - map->start,
		.aux = map->offset,
	};

	for (size_t i = 0; i < rings->nr_perf; i++) {
		if (is_same(&rings->perf[i], &ring, process))
			return;
	}
	*APPEND(rings->perf, rings->nr_perf) = ring;
	scan_begin_line(process, "perf");
	fprintf(process->out, " %" PRIu64 "\n", ring.bytes / 1024);
}

static void see_bpf_map(struct rings *rings, struct process *process, u64 id, u64 type, u64 bytes)
{
	if ((type != BPF_MAP_TYPE_RINGBUF && type != BPF_USER_RINGBUF) ||
	    contains(rings->bpf, rings->nr_bpf, id))
		return;
	*APPEND(rings->bpf, rings->nr_bpf) = id;
	scan_begin_line(process, "bpf");
	fprintf(process->out, " %" PRIu64 "\n", (bytes + BPF_META_PAGES * rings->page_size) / 1024);
}

void rings_see_bpf_fd(struct rings *rings, struct process *process, int fd)
{
	char *path = format("fdinfo/%d", fd), *text = read_all(process->dir, path, NULL);
	u64 id, type, bytes;

	if (text && parse_field(text, "map_id", &id) && parse_field(text, "map_type", &type) &&
	    parse_field(text, "max_entries", &bytes))
		see_bpf_map(rings, process, id, type, bytes);
	free(text);
	free(path);
}

static int bpf(int command, union bpf_attr *attr)
{
	return (int)syscall(SYS_bpf, command, attr, sizeof(*attr));
}

static bool get_map_info(uint32_t id, struct bpf_map_info *info)
{
	union bpf_attr attr;
	bool found;
	int fd;

	memset(&attr, 0, sizeof(attr));
	attr.map_id = id;
	attr.open_flags = BPF_F_RDONLY;
	fd = bpf(BPF_MAP_GET_FD_BY_ID, &attr);
	if (fd < 0)
		return false;
	memset(&attr, 0, sizeof(attr));
	attr.info.bpf_fd = fd;
	attr.info.info_len = sizeof(*info);
	attr.info.info = (uintptr_t)info;
	found = !bpf(BPF_OBJ_GET_INFO_BY_FD, &attr);
	close(fd);
	return found;
}

/* Add the maps that only a pin, a program or a mapping keeps. Root can list them. */
void rings_finish(struct rings *rings, FILE *out)
{
	char no_name[] = "";
	struct process nobody = { .out = out, .comm = no_name };
	union bpf_attr attr;

	memset(&attr, 0, sizeof(attr));
	while (!bpf(BPF_MAP_GET_NEXT_ID, &attr)) {
		struct bpf_map_info info = {};

		attr.start_id = attr.next_id;
		if (get_map_info(attr.start_id, &info))
			see_bpf_map(rings, &nobody, info.id, info.type, info.max_entries);
	}
	free(rings->perf);
	free(rings->bpf);
}

// SPDX-License-Identifier: GPL-2.0
/*
 * perf's ring buffers. Several processes can map the same one, and one process
 * can map it twice, so each is reported only when it is first seen.
 *
 * Its first page frame identifies a buffer. That is hidden without root, before
 * the page is touched, and on kernels that map buffers as VM_PFNMAP. Then we use
 * that an event has one buffer: once all the events of a process have theirs, a
 * further mapping of the same size is one of those again.
 */
#include <linux/perf_event.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "base/set.h"
#include "read/finder.h"
#include "read/read.h"

#define PERF_FILE		"anon_inode:[perf_event]"
#define PAGEMAP_PRESENT		(1ULL << 63)
#define PAGEMAP_FRAME		((1ULL << 55) - 1)

/* Sizes are multiples of a page, so this fits beside one. */
#define HAS_FRAME		1

static struct {
	struct set	frames;
	struct set	served;		/* an event's id, and 1 for AUX: its buffer's size */
	u64		data_kb;	/* of all but AUX buffers */
} all;

/* Of the process that is being examined. An index of 1 is for AUX buffers. */
static struct {
	u64		*events;
	size_t		nr_events;
	size_t		passed[2];	/* so many events are known to have their buffer */
	struct set	sizes;		/* of those buffers */
} own;

/* /proc shows the same inode for all events, so ask a copy of the descriptor. */
static void see_fd(struct process *process, const struct descriptor *fd)
{
	int pidfd, event;
	u64 id;

	if (!equal(fd->target, PERF_FILE) || !process->scan->our_pids)
		return;
	/* O_EXCL is PIDFD_THREAD. */
	pidfd = (int)syscall(SYS_pidfd_open, process->tid,
			     process->tid == process->pid ? 0 : O_EXCL);
	if (pidfd < 0)
		return;
	event = (int)syscall(SYS_pidfd_getfd, pidfd, fd->number, 0);
	close(pidfd);
	if (event < 0)
		return;
	if (!ioctl(event, PERF_EVENT_IOC_ID, &id))
		*APPEND(own.events, own.nr_events) = id;
	close(event);
}

static u64 frame_at(const struct process *process, u64 address)
{
	int fd = openat(process->dir, "pagemap", O_RDONLY | O_CLOEXEC);
	off_t offset = (off_t)(address / process->scan->sys->page_size * sizeof(u64));
	u64 entry = 0;

	if (fd < 0)
		return 0;
	if (pread(fd, &entry, sizeof(entry), offset) != sizeof(entry))
		entry = 0;
	close(fd);
	return entry & PAGEMAP_PRESENT ? entry & PAGEMAP_FRAME : 0;
}

/* One of the process's events that has not been given a buffer yet, or 0. */
static u64 spare_event(bool aux)
{
	for (; own.passed[aux] < own.nr_events; own.passed[aux]++) {
		const u64 *size = set_find(&all.served, own.events[own.passed[aux]], aux);

		if (!size)
			return own.events[own.passed[aux]];
		set_add(&own.sizes, *size, aux, 0);
	}
	return 0;
}

static void see_mapping(struct process *process, const struct mapping *map)
{
	u64 bytes = map->end - map->start, frame, event;
	bool aux = map->offset;

	if (!equal(map->path, PERF_FILE))
		return;
	frame = frame_at(process, map->start);
	if (frame && !set_add(&all.frames, frame, 0, 0))
		return;
	event = spare_event(aux);
	if (event)
		set_add(&all.served, event, aux, bytes | (frame ? HAS_FRAME : 0));
	else if (set_find(&own.sizes, bytes, aux) ||
		 (!frame && set_find(&own.sizes, bytes | HAS_FRAME, aux)))
		return;
	all.data_kb += aux ? 0 : bytes / 1024;
	put_owner(process->scan, TRACER_PERF, process->pid, process_comm(process),
		  bytes / 1024, "");
}

static void leave(void)
{
	free(own.events);
	set_clear(&own.sizes);
	memset(&own, 0, sizeof(own));
}

/* CONFIG_PERF_USE_VMALLOC, by who called vmalloc(), or else by the architecture. */
static bool uses_vmalloc(struct scan *scan)
{
	static const char *const machines[] = {
		"armv4", "armv5", "armv6", "armv7", "loongarch", "mips", "parisc", "sh", "sparc",
		"xtensa",
	};
	const char *areas = scan_vmallocinfo(scan);
	struct utsname uts;

	if (areas && strstr(areas, " rb_alloc+"))
		return true;
	for (size_t i = 0; i < ARRAY_SIZE(machines) && !uname(&uts); i++) {
		if (after(uts.machine, machines[i]))
			return true;
	}
	return false;
}

static void finish(struct scan *scan)
{
	if (all.data_kb && scan->what & READ_LOST && uses_vmalloc(scan))
		fprintf(scan->out, "perf_vmalloc %" PRIu64 "\n", all.data_kb);
	set_clear(&all.frames);
	set_clear(&all.served);
	all.data_kb = 0;
}

const struct finder perf_finder = {
	.see_fd = see_fd, .see_mapping = see_mapping, .leave = leave, .finish = finish,
};

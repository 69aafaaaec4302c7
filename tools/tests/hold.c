// SPDX-License-Identifier: GPL-2.0
/*
 * Usage: hold [-n NAME] KIND FILE|KB
 *
 * Hold what a shell cannot in a background process called NAME, print its pid,
 * and keep holding until it is killed. A FILE is its descriptor 9.
 *
 *   open FILE     an open file
 *   path FILE     an O_PATH descriptor
 *   map FILE      a mapping of the first page, with the file closed
 *   read FILE     the pages that reading trace_pipe_raw borrows
 *   splice FILE   those that splicing it leaves in a pipe
 *   perf KB       a perf buffer
 *   once KB       a perf buffer that is mapped once
 *   twice KB      a perf buffer that is mapped twice, and never touched
 *   closed KB     the same, with its event closed
 *   spare KB      the same, beside an event that has no buffer
 *   bpf KB        a BPF ring buffer
 *   orphan KB     a BPF ring buffer that is only mapped
 *
 * "perf" and "bpf" are reachable three ways, of which one is through a child, so that
 * counting one twice shows.
 */
#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/bpf.h>
#include <linux/perf_event.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "result.h"

#define CHUNK	1048576
#define HELD_FD	9

static int open_file(const char *path, int flags)
{
	int fd = checked(open(path, flags), path);

	if (fd != HELD_FD) {
		checked(dup2(fd, HELD_FD), "dup2");
		close(fd);
	}
	return HELD_FD;
}

static size_t bytes(const char *kb)
{
	return strtoul(kb, NULL, 10) * 1024;
}

static int open_perf(void)
{
	struct perf_event_attr attr = {
		.size = sizeof(attr), .type = PERF_TYPE_SOFTWARE, .config = PERF_COUNT_SW_DUMMY,
	};

	return checked(syscall(SYS_perf_event_open, &attr, -1, 0, -1, 0), "perf_event_open");
}

static int open_bpf(const char *kb)
{
	union bpf_attr attr;

	memset(&attr, 0, sizeof(attr));
	attr.map_type = BPF_MAP_TYPE_RINGBUF;
	attr.max_entries = bytes(kb);
	return checked(syscall(SYS_bpf, BPF_MAP_CREATE, &attr, sizeof(attr)), "bpf");
}

/* Map the first page and @more bytes, and read that page, as a consumer would. */
static void map(int fd, size_t more)
{
	char *start = mmap(NULL, getpagesize() + more, PROT_READ, MAP_SHARED, fd, 0);

	if (start == MAP_FAILED)
		err(1, "mmap");
	__atomic_load_n(start, __ATOMIC_RELAXED);
}

static void map_only(int fd)
{
	map(fd, 0);
	close(fd);
}

static void read_pages(int fd)
{
	static char data[CHUNK];

	if (read(fd, data, sizeof(data)) < 0 && errno != EAGAIN)
		err(1, "read");
}

static void splice_pages(int fd)
{
	int ends[2];

	if (pipe(ends) || splice(fd, NULL, ends[1], NULL, CHUNK, SPLICE_F_NONBLOCK) <= 0)
		err(1, "splice");
}

static int map_perf_twice(const char *kb)
{
	size_t size = getpagesize() + bytes(kb);
	int fd = open_perf();

	for (int i = 0; i < 2; i++) {
		if (mmap(NULL, size, PROT_READ, MAP_SHARED, fd, 0) == MAP_FAILED)
			err(1, "mmap");
	}
	return fd;
}

/* Return true in the child, which ends with its parent. */
static bool fork_child(void)
{
	if (checked(fork(), "fork"))
		return false;
	prctl(PR_SET_PDEATHSIG, SIGKILL);
	return true;
}

/* Return true in a child that shares what is held. */
static bool hold(const char *kind, const char *what)
{
	if (!strcmp(kind, "perf")) {
		int fd = open_perf();
		bool child;

		map(fd, bytes(what));
		child = fork_child();
		map(fd, bytes(what));
		return child;
	}
	if (!strcmp(kind, "spare")) {
		open_perf();
		map_perf_twice(what);
		return false;
	}
	if (!strcmp(kind, "bpf")) {
		checked(dup(open_bpf(what)), "dup");
		return fork_child();
	}

	if (!strcmp(kind, "orphan"))
		map_only(open_bpf(what));
	else if (!strcmp(kind, "once"))
		map(open_perf(), bytes(what));
	else if (!strcmp(kind, "twice"))
		map_perf_twice(what);
	else if (!strcmp(kind, "closed"))
		close(map_perf_twice(what));
	else if (!strcmp(kind, "map"))
		map_only(open_file(what, O_RDONLY));
	else if (!strcmp(kind, "open"))
		open_file(what, O_RDONLY);
	else if (!strcmp(kind, "path"))
		open_file(what, O_PATH);
	else if (!strcmp(kind, "read"))
		read_pages(open_file(what, O_RDONLY | O_NONBLOCK));
	else if (!strcmp(kind, "splice"))
		splice_pages(open_file(what, O_RDONLY | O_NONBLOCK));
	else
		errx(2, "unknown kind %s", kind);
	return false;
}

int main(int argc, char **argv)
{
	if (argc == 5 && !strcmp(argv[1], "-n"))
		prctl(PR_SET_NAME, argv[2]);
	else if (argc != 3)
		errx(2, "usage: hold [-n NAME] KIND FILE|KB");

	/* These mappings are not inherited, so the child must do the taking. */
	if (checked(fork(), "fork"))
		return 0;
	if (!hold(argv[argc - 2], argv[argc - 1]))
		printf("%d\n", getpid());

	/* The caller's $(...) returns when all of us have closed it. */
	if (fclose(stdout))
		err(1, "stdout");
	return pause();
}

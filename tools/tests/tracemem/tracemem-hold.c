// SPDX-License-Identifier: GPL-2.0
/*
 * Usage: tracemem-hold NAME perf KB | bpf KB | orphan KB | open FILE | map FILE
 *
 * Hold a buffer or a file in a background process called NAME, and print its
 * pid. perf and BPF buffers are reachable three ways, of which one is through a
 * child, so that counting one twice shows.
 */
#include <err.h>
#include <fcntl.h>
#include <linux/bpf.h>
#include <linux/perf_event.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

static int checked(long result, const char *what)
{
	if (result < 0)
		err(1, "%s", what);
	return (int)result;
}

/* Read it, as a real consumer would, so that its first page is present. */
static void map(int fd, size_t len)
{
	char *start = mmap(NULL, len, PROT_READ, MAP_SHARED, fd, 0);

	if (start == MAP_FAILED)
		err(1, "mmap");
	__atomic_load_n(start, __ATOMIC_RELAXED);
}

static int open_perf(void)
{
	struct perf_event_attr attr = {
		.size = sizeof(attr), .type = PERF_TYPE_SOFTWARE, .config = PERF_COUNT_SW_DUMMY,
	};

	return checked(syscall(SYS_perf_event_open, &attr, -1, 0, -1, 0), "perf_event_open");
}

static int open_bpf(size_t bytes)
{
	union bpf_attr attr;

	memset(&attr, 0, sizeof(attr));
	attr.map_type = BPF_MAP_TYPE_RINGBUF;
	attr.max_entries = bytes;
	return checked(syscall(SYS_bpf, BPF_MAP_CREATE, &attr, sizeof(attr)), "bpf");
}

/* Return true in the child, which ends with its parent. */
static int fork_child(void)
{
	if (checked(fork(), "fork"))
		return 0;
	prctl(PR_SET_PDEATHSIG, SIGKILL);
	return 1;
}

static void hold(const char *kind, const char *what)
{
	size_t page = sysconf(_SC_PAGESIZE), bytes = strtoul(what, NULL, 10) * 1024;
	int fd;

	if (!strcmp(kind, "perf")) {
		fd = open_perf();
		map(fd, page + bytes);
		if (!fork_child())
			printf("%d\n", getpid());
		map(fd, page + bytes);
		return;
	}
	printf("%d\n", getpid());
	fflush(stdout);
	if (!strcmp(kind, "bpf")) {
		checked(dup(open_bpf(bytes)), "dup");
		fork_child();
		return;
	}
	fd = strcmp(kind, "orphan") ? checked(open(what, O_RDONLY), what) : open_bpf(bytes);
	if (strcmp(kind, "open") != 0) {
		map(fd, page);
		close(fd);
	}
}

int main(int argc, char **argv)
{
	if (argc != 4)
		errx(2, "usage: tracemem-hold NAME KIND KB|FILE");
	if (checked(fork(), "fork"))
		return 0;
	prctl(PR_SET_NAME, argv[1]);
	hold(argv[2], argv[3]);
	/* The caller's $(...) returns when all of us have closed it. */
	fclose(stdout);
	pause();
	return 0;
}

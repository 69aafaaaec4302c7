// SPDX-License-Identifier: GPL-2.0
/*
 * Usage: faults-try N {write|set|insmod} FILE TEXT
 *        faults-try N {mkdir|read|splice|mmap|blktrace|fork} PATH
 *
 * Make one system call whose Nth allocation fails. A shell cannot do this, as its
 * own allocations would be hit. The status is 0 if a failure was injected, 1 if the
 * call worked without reaching it, and 2 if the call is refused anyway.
 * "set" is a write whose open and close can fail too.
 */
#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/blktrace_api.h>
#include <linux/fs.h>
#include <stdbool.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

static char page[16384];
static int pipe_fds[2];

static bool set(const char *path, const char *text)
{
	int fd = open(path, O_WRONLY | O_APPEND);
	bool done = fd >= 0 && write(fd, text, strlen(text)) > 0;

	return fd >= 0 && !close(fd) && done;
}

static bool fork_and_wait(void)
{
	pid_t child = vfork(); /* NOLINT: after a fork, our page faults would take the failure */

	if (!child)
		_exit(0);
	return child > 0 && waitpid(child, NULL, 0) == child;
}

static bool call(const char *verb, int fd, const char *path, const char *text)
{
	if (!strcmp(verb, "write") && text)
		return write(fd, text, strlen(text)) > 0;
	if (!strcmp(verb, "set") && text)
		return set(path, text);
	if (!strcmp(verb, "fork"))
		return fork_and_wait();
	if (!strcmp(verb, "blktrace"))
		return !ioctl(fd, BLKTRACESETUP,
			      &(struct blk_user_trace_setup){ .buf_size = 8192, .buf_nr = 2 });
	if (!strcmp(verb, "mkdir"))
		return !mkdir(path, 0755);
	if (!strcmp(verb, "read"))
		return read(fd, page, sizeof(page)) >= 0 || errno == EAGAIN;
	if (!strcmp(verb, "splice"))
		return splice(fd, NULL, pipe_fds[1], NULL, sizeof(page), SPLICE_F_NONBLOCK) > 0;
	if (!strcmp(verb, "mmap"))
		return mmap(NULL, getpagesize(), PROT_READ, MAP_SHARED, fd, 0) != MAP_FAILED;
	if (!strcmp(verb, "insmod"))
		return !syscall(SYS_finit_module, fd, text ? text : "", 0);
	errx(2, "cannot %s", verb);
}

int main(int argc, char **argv)
{
	int control = open("/proc/self/fail-nth", O_RDWR), fd = -1, error;
	char left[16] = "";
	bool worked;

	if (argc < 4)
		errx(2, "usage: faults-try N VERB PATH [TEXT]");
	if (control < 0 || pipe(pipe_fds))
		err(2, "/proc/self/fail-nth");
	if (strcmp(argv[2], "mkdir") != 0) {
		fd = open(argv[3], strcmp(argv[2], "write") ? O_RDONLY | O_NONBLOCK : O_WRONLY);
		if (fd < 0)
			err(2, "%s", argv[3]);
	}
	/* A page fault of our own must not take the failure. */
	if (mlockall(MCL_CURRENT) || write(control, argv[1], strlen(argv[1])) < 0)
		err(2, "cannot arm the failure");

	worked = call(argv[2], fd, argv[3], argv[4]);
	error = errno;

	if (pread(control, left, sizeof(left) - 1, 0) < 0 || write(control, "0", 1) < 0)
		err(2, "cannot disarm the failure");
	if (!strcmp(left, "0\n"))
		return 0;
	if (!worked)
		errx(2, "%s %s: %s", argv[2], argv[3], strerror(error));
	return 1;
}

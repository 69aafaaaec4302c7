// SPDX-License-Identifier: GPL-2.0
/*
 * Usage: hold read|splice|mmap TRACE_PIPE_RAW
 * Take pages as such a reader does, print a pid, and keep them until that
 * process is killed.
 */
#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define CHUNK	1048576

static void take_pages(const char *mode, int fd)
{
	static char data[CHUNK];
	int ends[2];

	if (!strcmp(mode, "read")) {
		if (read(fd, data, sizeof(data)) < 0 && errno != EAGAIN)
			err(1, "read");
	} else if (!strcmp(mode, "splice")) {
		if (pipe(ends) || splice(fd, NULL, ends[1], NULL, CHUNK, SPLICE_F_NONBLOCK) <= 0)
			err(1, "splice");
	} else if (!strcmp(mode, "mmap")) {
		if (mmap(NULL, getpagesize(), PROT_READ, MAP_SHARED, fd, 0) == MAP_FAILED)
			err(1, "mmap");
	} else {
		errx(2, "unknown mode %s", mode);
	}
}

int main(int argc, char **argv)
{
	pid_t child;
	int fd;

	if (argc != 3)
		errx(2, "usage: hold read|splice|mmap TRACE_PIPE_RAW");

	/* A mapping is not inherited, so the child must do the taking. */
	child = fork();
	if (child < 0)
		err(1, "fork");
	if (child)
		return 0;

	fd = open(argv[2], O_RDONLY | O_NONBLOCK);
	if (fd < 0)
		err(1, "%s", argv[2]);
	take_pages(argv[1], fd);

	/* The caller's $(...) ends when the output is closed. */
	printf("%d\n", getpid());
	if (fclose(stdout))
		err(1, "stdout");
	return pause();
}

// SPDX-License-Identifier: GPL-2.0
/*
 * Run a command while a trace_pipe_raw file is mapped, which no shell can do.
 */
#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

/* The exit status on a kernel that does not map its buffers */
#define CANNOT_MAP	4

int main(int argc, char **argv)
{
	int fd, status;
	pid_t child;

	if (argc < 3)
		errx(2, "usage: map_buffer FILE COMMAND [ARG]...");

	fd = open(argv[1], O_RDONLY | O_CLOEXEC);
	if (fd < 0 || mmap(NULL, getpagesize(), PROT_READ, MAP_SHARED, fd, 0) == MAP_FAILED)
		err(errno == ENODEV ? CANNOT_MAP : 1, "%s", argv[1]);

	child = fork();
	if (!child) {
		execvp(argv[2], &argv[2]);
		err(127, "%s", argv[2]);
	}
	if (child < 0 || waitpid(child, &status, 0) < 0)
		err(1, "%s", argv[2]);

	return WIFEXITED(status) ? WEXITSTATUS(status) : 1;
}

// SPDX-License-Identifier: GPL-2.0
/*
 * Usage: module-cycle FILE COUNT
 * Load and unload the module, and print how often both succeeded.
 */
#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

int main(int argc, char **argv)
{
	long done, count = argc == 3 ? strtol(argv[2], NULL, 10) : 0;
	int fd;

	if (count <= 0)
		errx(2, "usage: module-cycle FILE COUNT");

	for (done = 0; done < count; done++) {
		fd = open(argv[1], O_RDONLY);
		if (fd < 0 || syscall(SYS_finit_module, fd, "", 0))
			err(1, "load %ld", done);
		close(fd);

		/* Let the readers find the files. One that has a file open pins us. */
		usleep(20000);
		while (syscall(SYS_delete_module, "trace_stats", O_NONBLOCK)) {
			if (errno != EWOULDBLOCK)
				err(1, "unload %ld", done);
			usleep(500);
		}
	}
	printf("%ld\n", done);
	return 0;
}

// SPDX-License-Identifier: GPL-2.0
/*
 * Set up a block trace and leave it behind, as a killed blktrace does.
 * Without a size, remove it.
 */
#include <err.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <linux/blktrace_api.h>
#include <linux/fs.h>

int main(int argc, char **argv)
{
	struct blk_user_trace_setup setup = { 0 };
	int fd;

	if (argc != 2 && argc != 4)
		errx(2, "usage: trace_block DEVICE [KB COUNT]");

	if (argc == 4) {
		setup.buf_size = strtoul(argv[2], NULL, 10) * 1024;
		setup.buf_nr = strtoul(argv[3], NULL, 10);
	}

	fd = open(argv[1], O_RDONLY | O_NONBLOCK);
	if (fd < 0 || ioctl(fd, argc == 4 ? BLKTRACESETUP : BLKTRACETEARDOWN, &setup))
		err(1, "%s", argv[1]);
	return 0;
}

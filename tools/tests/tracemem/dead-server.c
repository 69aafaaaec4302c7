// SPDX-License-Identifier: GPL-2.0
/*
 * Usage: dead-server FILE COUNT
 *
 * Mount a file server on FILE that never answers a read, and leave COUNT processes
 * called "waiter" whose memory is locked while they wait for it. Print the server's
 * pid; they all end when that is killed.
 */
#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/fuse.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

static void answer(int fuse, const struct fuse_in_header *in, int error, void *body, size_t size)
{
	struct fuse_out_header out = { sizeof(out) + size, -error, in->unique };

	if (writev(fuse, (struct iovec[]){ { &out, sizeof(out) }, { body, size } }, 2) < 0)
		warn("answer");
}

static void serve(int fuse)
{
	struct fuse_attr_out file = { .attr_valid = 3600, .attr = { .mode = S_IFREG, .size = 1 } };
	struct fuse_init_out init = { .major = FUSE_KERNEL_VERSION, .minor = 26 };
	static struct fuse_in_header in[4096];
	struct fuse_open_out opened = { .open_flags = FOPEN_KEEP_CACHE };

	while (read(fuse, in, sizeof(in)) > 0) {
		if (in->opcode == FUSE_INIT)
			answer(fuse, in, 0, &init, sizeof(init));
		else if (in->opcode == FUSE_GETATTR)
			answer(fuse, in, 0, &file, sizeof(file));
		else if (in->opcode == FUSE_OPEN)
			answer(fuse, in, 0, &opened, sizeof(opened));
		else if (in->opcode != FUSE_READ && in->opcode != FUSE_INTERRUPT)
			answer(fuse, in, EOPNOTSUPP, NULL, 0);
	}
}

/* Unlike a fault of its own, this keeps the lock on its memory for reading. */
static void *peek(void *page)
{
	char byte;

	if (pread(open("/proc/self/mem", O_RDONLY), &byte, 1, (off_t)(unsigned long)page) < 0)
		_exit(0);
	return NULL;
}

/* Sooner or later a change of its memory waits for that, and every reader behind it. */
static void wait_for_server(int file)
{
	void *page = mmap(NULL, 1, PROT_READ, MAP_SHARED, file, 0);
	pthread_t thread;

	prctl(PR_SET_NAME, "waiter");
	if (page == MAP_FAILED || pthread_create(&thread, NULL, peek, page))
		err(1, "waiter");
	while (!mprotect(page, 1, PROT_READ))
		usleep(100000);
	_exit(1);
}

int main(int argc, char **argv)
{
	int fuse = open("/dev/fuse", O_RDWR), file;
	char options[64];
	pid_t server;

	if (argc != 3)
		errx(2, "usage: dead-server FILE COUNT");
	snprintf(options, sizeof(options), "fd=%d,rootmode=%o,user_id=0,group_id=0", fuse, S_IFREG);
	if (mount("dead", argv[1], "fuse", 0, options))
		err(1, "%s", argv[1]);
	server = fork();
	if (server)
		printf("%d\n", server);
	fclose(stdout);
	if (!server) {
		serve(fuse);
		return 0;
	}
	close(fuse);
	file = open(argv[1], O_RDONLY);
	if (lseek(file, 0, SEEK_END) != 1)
		err(1, "%s", argv[1]);
	for (long count = strtol(argv[2], NULL, 10); count; count--) {
		if (!fork())
			wait_for_server(file);
	}
	return 0;
}

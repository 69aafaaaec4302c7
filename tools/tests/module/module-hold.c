// SPDX-License-Identifier: GPL-2.0
/*
 * Usage: module-hold path|map FILE PROGRAM [ARG]...
 * Run a program while holding what a shell cannot: an O_PATH descriptor of
 * FILE, as number 9, or a mapping of its first page.
 */
#include <err.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int argc, char **argv)
{
	int fd, map, status;

	if (argc < 4 || (strcmp(argv[1], "path") != 0 && strcmp(argv[1], "map") != 0))
		errx(2, "usage: module-hold path|map FILE PROGRAM [ARG]...");

	map = !strcmp(argv[1], "map");
	fd = open(argv[2], map ? O_RDONLY : O_PATH);
	if (fd < 0 || dup2(fd, 9) < 0 ||
	    (map && mmap(NULL, getpagesize(), PROT_READ, MAP_SHARED, fd, 0) == MAP_FAILED))
		err(1, "%s", argv[2]);

	if (!fork()) {
		execvp(argv[3], argv + 3);
		err(127, "%s", argv[3]);
	}
	return wait(&status) < 0 || status;
}

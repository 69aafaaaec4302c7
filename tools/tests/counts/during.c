// SPDX-License-Identifier: GPL-2.0
/*
 * Usage: during FILE KEY COMMAND
 * Read FILE over and over while a shell command runs. Print the number of
 * reads, the least and the greatest value after KEY, the time of the slowest
 * read and the time of the command, in microseconds.
 */
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

#include "timed_read.h"

int main(int argc, char **argv)
{
	unsigned long long least = ULLONG_MAX, greatest = 0, value;
	double start = now_us(), slowest = 0, took;
	const char *found;
	long reads = 0;
	pid_t child;
	int status;

	if (argc != 4)
		errx(2, "usage: during FILE KEY COMMAND");

	child = fork();
	if (child < 0)
		err(1, "fork");
	if (!child) {
		execl("/bin/sh", "sh", "-ec", argv[3], NULL);
		err(127, "sh");
	}

	do {
		took = now_us();
		found = strstr(read_file(argv[1]), argv[2]);
		took = now_us() - took;
		if (!found)
			errx(1, "no '%s' in %s", argv[2], argv[1]);

		value = strtoull(found + strlen(argv[2]), NULL, 10);
		least = value < least ? value : least;
		greatest = value > greatest ? value : greatest;
		slowest = took > slowest ? took : slowest;
		reads++;
	} while (!waitpid(child, &status, WNOHANG));

	if (status)
		errx(1, "failed: %s", argv[3]);
	printf("%ld %llu %llu %.0f %.0f\n", reads, least, greatest, slowest, now_us() - start);
	return 0;
}

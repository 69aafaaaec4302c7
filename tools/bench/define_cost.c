// SPDX-License-Identifier: GPL-2.0
/*
 * Usage: define_cost COUNT mkdir | DEFINITION
 * Make COUNT instances or dynamic events, and print the nanoseconds of CPU time
 * that one took. An event gets its number in the place of the "#" in DEFINITION.
 * The working directory must be tracefs.
 */
#include <err.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

/* Time that is spent waiting for a grace period would only water the ratio down. */
static long long cpu_ns(void)
{
	struct timespec now;

	clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
	return now.tv_sec * 1000000000LL + now.tv_nsec;
}

int main(int argc, char **argv)
{
	int fd = open("dynamic_events", O_WRONLY | O_APPEND);
	long count = argc == 3 ? strtol(argv[1], NULL, 10) : 0;
	long long start;
	char text[256];
	char *rest;

	if (count <= 0)
		errx(2, "usage: define_cost COUNT mkdir | DEFINITION");
	if (fd < 0)
		err(1, "dynamic_events");
	rest = argv[2];
	strsep(&rest, "#");

	start = cpu_ns();
	for (long i = 0; i < count; i++) {
		snprintf(text, sizeof(text), "%s%ld%s", rest ? argv[2] : "instances/i", i,
			 rest ?: "");
		if (rest ? write(fd, text, strlen(text)) < 0 : mkdir(text, 0755))
			err(1, "%s", text);
	}
	printf("%lld\n", (cpu_ns() - start) / count);
	return 0;
}

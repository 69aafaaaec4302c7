// SPDX-License-Identifier: GPL-2.0
/*
 * Usage: read_cost PATTERN...
 * For each list of glob patterns, separated by spaces, print how many
 * microseconds it takes to open, read and close every file that matches.
 * The lists take turns, and each result is the median of its rounds.
 */
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../tests/counts/timed_read.h"

#define ROUNDS		201
#define ROUND_US	2000
#define MAX_LISTS	8

struct list {
	glob_t files;
	double cost[ROUNDS];
};

static void expand(char *patterns, glob_t *files)
{
	const char *pattern;
	int flags = 0;

	while ((pattern = strsep(&patterns, " "))) {
		if (glob(pattern, flags, NULL, files))
			errx(1, "nothing matches %s", pattern);
		flags = GLOB_APPEND;
	}
}

/* Repeat cheap reads, so that looking at the clock does not count. */
static double measure(const glob_t *files)
{
	int batch = files->gl_pathc > 1 ? 1 : 8, passes = 0;
	double start = now_us(), took;

	do {
		for (int pass = 0; pass < batch; pass++) {
			for (size_t i = 0; i < files->gl_pathc; i++)
				read_file(files->gl_pathv[i]);
		}
		passes += batch;
		took = now_us() - start;
	} while (took < ROUND_US);
	return took / passes;
}

static int compare(const void *a, const void *b)
{
	double x = *(const double *)a, y = *(const double *)b;

	return (x > y) - (x < y);
}

int main(int argc, char **argv)
{
	static struct list lists[MAX_LISTS];
	int count = argc - 1;

	if (count < 1 || count > MAX_LISTS)
		errx(2, "usage: read_cost PATTERN... (at most %d)", MAX_LISTS);

	for (int i = 0; i < count; i++)
		expand(argv[i + 1], &lists[i].files);
	for (int round = 0; round < ROUNDS; round++) {
		for (int i = 0; i < count; i++)
			lists[i].cost[round] = measure(&lists[i].files);
	}
	for (int i = 0; i < count; i++) {
		qsort(lists[i].cost, ROUNDS, sizeof(double), compare);
		printf("%.1f%c", lists[i].cost[ROUNDS / 2], i + 1 < count ? ' ' : '\n');
	}
	return 0;
}

// SPDX-License-Identifier: GPL-2.0
/*
 * Usage: follow COMMAND
 *
 * On a machine with one CPU, run a shell command and interrupt it every
 * millisecond. Whenever the page allocator has moved by 4 MiB, print four
 * changes since the start, in KiB: the allocator's, that of the two buffer
 * keys, that of their columns in the table of instances, and the allocator's
 * again. The command gets the CPU only while we sleep, so the first and last
 * differ only if a read has waited.
 */
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

#include "timed_read.h"

#define STATS	"/sys/kernel/tracing/trace_stats/"
#define STEP_KB	4096

/* The sum of the numbers that follow @label */
static long sum_after(const char *text, const char *label)
{
	long sum = 0;

	if (!strstr(text, label))
		errx(1, "no '%s' in:\n%s", label, text);
	while ((text = strstr(text, label))) {
		text += strlen(label);
		sum += strtol(text, NULL, 10);
	}
	return sum;
}

/* What has left the page allocator for neither slab nor processes, less a constant */
static long taken_kb(void)
{
	const char *text = read_file("/proc/meminfo");
	long kb = sum_after(text, "MemFree:") + sum_after(text, "Slab:") +
		  sum_after(text, "AnonPages:");
	FILE *zones = fopen("/proc/zoneinfo", "r");
	char line[256];

	if (!zones)
		err(1, "/proc/zoneinfo");
	while (fgets(line, sizeof(line), zones)) {
		if (strstr(line, " count:"))
			kb += sum_after(line, " count:") * (getpagesize() / 1024);
	}
	fclose(zones);
	return -kb;
}

static long keys_kb(void)
{
	const char *text = read_file(STATS "total_memory_kb");

	return sum_after(text, "\nbuffers_mem:") + sum_after(text, "\nsnapshot_buffers_mem:");
}

static long rows_kb(void)
{
	const char *text = read_file(STATS "instance_memory_kb");
	long sum = 0;
	char *next;

	while ((text = strchr(text, '\n'))) {
		sum += strtol(text + 1, &next, 10);
		sum += strtol(next, &next, 10);
		text = next;
	}
	return sum;
}

static void set_priority(int priority)
{
	struct sched_param param = { .sched_priority = priority };

	if (sched_setscheduler(0, SCHED_FIFO, &param))
		err(1, "sched_setscheduler");
}

int main(int argc, char **argv)
{
	long keys = keys_kb(), rows = rows_kb(), start = taken_kb(), last = 0;
	pid_t child, ended;
	int status;

	if (argc != 2)
		errx(2, "usage: follow COMMAND");

	set_priority(2);
	child = fork();
	if (child < 0)
		err(1, "fork");
	if (!child) {
		set_priority(1);
		execl("/bin/sh", "sh", "-ec", argv[1], NULL);
		err(127, "sh");
	}

	do {
		long taken;

		usleep(1000);
		ended = waitpid(child, &status, WNOHANG);
		taken = taken_kb() - start;
		if (ended || labs(taken - last) >= STEP_KB) {
			printf("%ld ", taken);
			printf("%ld ", keys_kb() - keys);
			printf("%ld ", rows_kb() - rows);
			last = taken_kb() - start;
			printf("%ld\n", last);
		}
	} while (!ended);

	if (status)
		errx(1, "failed: %s", argv[1]);
	return 0;
}

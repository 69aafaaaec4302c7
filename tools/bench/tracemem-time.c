// SPDX-License-Identifier: GPL-2.0
/*
 * Usage: tracemem-time PROGRAM [ARG]...
 * Run it without its output, and print its microseconds and its peak KiB.
 */
#include <err.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static long long now_us(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return now.tv_sec * 1000000LL + now.tv_nsec / 1000;
}

int main(int argc, char **argv)
{
	long long start = now_us();
	struct rusage usage;
	int status;
	pid_t pid;

	if (argc < 2)
		errx(2, "usage: tracemem-time PROGRAM [ARG]...");
	pid = fork();
	if (!pid) {
		if (freopen("/dev/null", "w", stdout))
			execvp(argv[1], argv + 1);
		err(127, "%s", argv[1]);
	}
	if (pid < 0 || wait4(pid, &status, 0, &usage) < 0 || status)
		errx(1, "%s failed", argv[1]);
	printf("%lld %ld\n", now_us() - start, usage.ru_maxrss);
	return 0;
}

// SPDX-License-Identifier: GPL-2.0
/*
 * Usage: churn-read MAX_KB REST FILE...
 *
 * Read files of trace_stats in a loop until SIGTERM, and check that each read
 * makes sense on its own. No value may pass MAX_KB, which catches a counter that
 * went below zero or a size that was torn. After each read, sleep for REST times
 * as long as it took.
 */
#include <ctype.h>
#include <err.h>
#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define MAX_REST_NS	900000000

static long max_kb;

/* Takes a number and the character @end from *@text. Negative if they are not there. */
static long take_kb(const char **text, char end)
{
	char *next;
	long kb;

	*text += strspn(*text, " ");
	if (!isdigit((unsigned char)**text))
		return -1;
	kb = strtol(*text, &next, 10);
	if (*next != end || kb > max_kb)
		return -1;
	*text = next + 1;
	return kb;
}

static bool good_list(const char *text)
{
	static const char *const first[] = { "total:", "buffers_mem:", "snapshot_buffers_mem:" };
	long rest = 0;
	int line;

	for (line = 0; *text; line++) {
		long kb;

		if (line < 3 && strncmp(text, first[line], strlen(first[line])) != 0)
			return false;
		text += strcspn(text, ":\n");
		if (*text++ != ':')
			return false;
		kb = take_kb(&text, '\n');
		if (kb < 0)
			return false;
		rest += line ? -kb : kb;
	}
	return line >= 3 && !rest;
}

static bool good_number(const char *text, long unit)
{
	long kb = *text == ' ' ? -1 : take_kb(&text, '\n');

	return kb > 0 && !(kb * 1024 % unit) && !*text;
}

static bool good_table(const char *text)
{
	const char *header_end = strstr(text, " instance\n");
	int columns = 0, tops = 0;

	if (!header_end)
		return false;
	for (; text < header_end; text++)
		columns += text[0] != ' ' && text[1] == ' ';
	text += strlen(" instance\n");

	while (*text) {
		long buffers = take_kb(&text, ' ');

		if (buffers < 0)
			return false;
		for (int i = 1; i < columns; i++) {
			if (take_kb(&text, ' ') < 0)
				return false;
		}
		tops += !strncmp(text, "/\n", 2);
		text += strcspn(text, "\n ");
		if (*text++ != '\n')
			return false;
		/* Only an instance that is being made or removed has none, and it comes last. */
		if (!buffers && *text)
			return false;
	}
	return tops == 1;
}

static bool good_read(const char *path, char *text, size_t size)
{
	int fd = open(path, O_RDONLY);
	size_t len = 0;
	ssize_t got;

	text[0] = '\0';
	if (fd < 0)
		return false;
	/* In pieces, since the parts of one read must belong together too. */
	while ((got = read(fd, text + len, 200)) > 0 && len + got + 200 < size)
		len += got;
	close(fd);
	text[len] = '\0';
	if (got)
		return false;
	if (strstr(path, "page_memory_kb"))
		return good_number(text, getpagesize());
	if (strstr(path, "peak_memory_kb"))
		return good_number(text, 1);
	return strstr(path, "instance_memory_kb") ? good_table(text) : good_list(text);
}

static long cpu_ns(void)
{
	struct timespec now;

	clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
	return now.tv_sec * 1000000000 + now.tv_nsec;
}

int main(int argc, char **argv)
{
	struct timespec rest = { 0 };
	long reads = 0, bad = 0, rest_factor;
	int nr_files = argc - 3;
	char text[4096];
	sigset_t term;

	if (nr_files < 1)
		errx(2, "usage: churn-read MAX_KB REST FILE...");
	max_kb = strtol(argv[1], NULL, 0);
	rest_factor = strtol(argv[2], NULL, 0);
	sigemptyset(&term);
	sigaddset(&term, SIGTERM);
	sigprocmask(SIG_BLOCK, &term, NULL);

	while (sigtimedwait(&term, NULL, &rest) != SIGTERM) {
		const char *path = argv[3 + reads++ % nr_files];
		long start = cpu_ns(), spent;

		if (!good_read(path, text, sizeof(text)) && bad++ < 3)
			printf("# a bad read of %s:\n%s\n", path, text);
		/*
		 * Emulated CPUs take turns, so one that never idles starves the mix.
		 * Waking by timer also lands the next read inside an operation.
		 */
		spent = rest_factor * (cpu_ns() - start);
		rest.tv_nsec = spent < MAX_REST_NS ? spent : MAX_REST_NS;
	}
	printf("%sok - every read adds up: %ld bad in %ld, over %d files\n1..1\n",
	       bad || reads < nr_files ? "not " : "", bad, reads, nr_files);
	return 0;
}

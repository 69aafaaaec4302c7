// SPDX-License-Identifier: GPL-2.0
/*
 * Usage: module-watch FILE READY
 * Read a file of trace_stats/ until SIGTERM, by turns through its name and
 * through an O_PATH descriptor that may be from an earlier load. Then print
 * each outcome once, after its count: the text on one line, or the error.
 * The file READY is created after the first read.
 */
#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define TEXT_SIZE	2048
#define MAX_OUTCOMES	256

static struct {
	char	text[TEXT_SIZE];
	long	count;
} outcomes[MAX_OUTCOMES];

static atomic_int stopped;

static void stop(int number)
{
	stopped = number;
}

static void note(const char *text)
{
	int i;

	for (i = 0; i < MAX_OUTCOMES; i++) {
		if (!outcomes[i].count)
			snprintf(outcomes[i].text, TEXT_SIZE, "%s", text);
		if (!strcmp(outcomes[i].text, text)) {
			outcomes[i].count++;
			return;
		}
	}
	errx(1, "too many different outcomes, such as: %s", text);
}

static void read_once(const char *path)
{
	int fd = open(path, O_RDONLY);
	char text[TEXT_SIZE], *newline;
	ssize_t len = fd < 0 ? -1 : read(fd, text, sizeof(text) - 1);

	if (len < 0)
		snprintf(text, sizeof(text), "%s %s", fd < 0 ? "open" : "read",
			 strerrorname_np(errno));
	else
		text[len] = '\0';
	if (fd >= 0)
		close(fd);

	while ((newline = strchr(text, '\n')))
		*newline = ' ';
	note(text);
}

int main(int argc, char **argv)
{
	char reopen[32];
	unsigned int turn;
	int i, held = -1;

	if (argc != 3)
		errx(2, "usage: module-watch FILE READY");
	signal(SIGTERM, stop);

	for (turn = 0; !stopped; turn++) {
		read_once(argv[1]);
		if (!turn && close(creat(argv[2], 0600)))
			err(1, "%s", argv[2]);

		if (held >= 0 && turn % 64 == 0) {
			close(held);
			held = -1;
		}
		if (held < 0)
			held = open(argv[1], O_PATH);
		if (held >= 0) {
			snprintf(reopen, sizeof(reopen), "/proc/self/fd/%d", held);
			read_once(reopen);
		}

		/* Without gaps, there would never be a moment to unload. */
		usleep(turn % 8 * 1000);
	}

	for (i = 0; i < MAX_OUTCOMES && outcomes[i].count; i++)
		printf("%ld %s\n", outcomes[i].count, outcomes[i].text);
	return 0;
}

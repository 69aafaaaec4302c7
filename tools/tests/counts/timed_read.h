/* SPDX-License-Identifier: GPL-2.0 */
#ifndef TIMED_READ_H
#define TIMED_READ_H

#include <err.h>
#include <fcntl.h>
#include <time.h>
#include <unistd.h>

static inline double now_us(void)
{
	struct timespec ts;

	clock_gettime(CLOCK_MONOTONIC, &ts);
	return (double)ts.tv_sec * 1e6 + (double)ts.tv_nsec / 1e3;
}

/* One open, one read and one close. The next call reuses the text. */
static inline const char *read_file(const char *path)
{
	static char text[1 << 18];
	int fd = open(path, O_RDONLY);
	ssize_t len;

	if (fd < 0)
		err(1, "%s", path);
	len = read(fd, text, sizeof(text) - 1);
	if (len <= 0)
		err(1, "%s", path);
	text[len] = '\0';
	close(fd);
	return text;
}

#endif

/* SPDX-License-Identifier: GPL-2.0 */
#ifndef TRACEMEM_CAPTURE_H
#define TRACEMEM_CAPTURE_H

#include "source.h"

/* Raise it for a change that older releases would misread; keep reading the old. */
#define CAPTURE_VERSION	1

struct capture {
	struct captured {
		char	*path;
		char	*text;
	}	*files;
	size_t	count;
};

/* These three do nothing if @capture is NULL. */
void capture_add(struct capture *capture, const char *path, const char *text);
size_t capture_mark(const struct capture *capture);
void capture_rewind(struct capture *capture, size_t mark);

void capture_read_manifest(struct source *src);
void capture_write(struct source *src, const char *dir);

#endif

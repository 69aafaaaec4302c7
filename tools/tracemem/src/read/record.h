/* SPDX-License-Identifier: GPL-2.0 */
#ifndef TRACEMEM_READ_RECORD_H
#define TRACEMEM_READ_RECORD_H

#include "base/util.h"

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

#endif

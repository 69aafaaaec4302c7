/* SPDX-License-Identifier: GPL-2.0 */
#ifndef TRACEMEM_READ_MOUNTS_H
#define TRACEMEM_READ_MOUNTS_H

#include <sys/types.h>

#include "base/util.h"

/* A line of /proc/PID/mountinfo */
struct mount {
	dev_t		dev;
	const char	*root;		/* the directory of the file system that it shows */
	const char	*point;
	const char	*type;
};

bool parse_dev(const char *text, int base, dev_t *dev);
bool next_mount(char **text, struct mount *mount);

#endif

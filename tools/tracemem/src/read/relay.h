/* SPDX-License-Identifier: GPL-2.0 */
#ifndef TRACEMEM_READ_RELAY_H
#define TRACEMEM_READ_RELAY_H

#include "read/finder.h"

const char *relay_debugfs(struct scan *scan);
void relay_find(struct scan *scan, enum tracer tracer, const char *path, const char *sign);

#endif

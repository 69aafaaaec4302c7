/* SPDX-License-Identifier: GPL-2.0 */
#ifndef TRACEMEM_CAPTURE_H
#define TRACEMEM_CAPTURE_H

#include "read/source.h"

/* Raise it for a change that older releases would misread; keep reading the old. */
#define CAPTURE_VERSION	2

void capture_read_manifest(struct source *src);
void capture_write(struct source *src, const char *dir);

#endif

/* SPDX-License-Identifier: GPL-2.0 */
#ifndef TRACEMEM_SCAN_H
#define TRACEMEM_SCAN_H

#include "read/source.h"

/* @what has the READ_ flags. The result is in the form that processes.c describes. */
char *scan_processes(const struct source *src, unsigned int what);

#endif

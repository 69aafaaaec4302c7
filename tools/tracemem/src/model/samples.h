/* SPDX-License-Identifier: GPL-2.0 */
#ifndef TRACEMEM_SAMPLES_H
#define TRACEMEM_SAMPLES_H

#include "base/util.h"

/* A ring of totals that overwrites its oldest */
struct samples {
	u64	*kb;
	size_t	size;
	u64	taken;
	u64	peak_kb;	/* of all that were taken, also those overwritten */
};

void samples_init(struct samples *samples, size_t size);
void samples_add(struct samples *samples, u64 kb);
char *samples_sparkline(const struct samples *samples, size_t width, bool unicode);

#endif

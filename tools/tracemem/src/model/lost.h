/* SPDX-License-Identifier: GPL-2.0 */
#ifndef TRACEMEM_LOST_H
#define TRACEMEM_LOST_H

#include "model/report.h"

/* What Android's formula takes from MemTotal */
enum {
	TERM_FREE, TERM_CACHED, TERM_PROCESSES, TERM_KERNEL, TERM_ZRAM, TERM_CMA, TERM_DMA_BUF,
	NR_TERMS
};

/* What is in no term */
enum {
	CAUSE_PCP, CAUSE_TRACING, CAUSE_PERF, CAUSE_BPF, CAUSE_BLKTRACE, CAUSE_LTTNG,
	CAUSE_SYSTEMTAP, CAUSE_HUGETLB, CAUSE_ZSWAP, CAUSE_GPU, CAUSE_BALLOON, NR_CAUSES
};

struct lost_name {
	const char	*name;
	const char	*label;
	bool		rare;		/* a table leaves it out when it is 0 */
};

extern const struct lost_name lost_terms[NR_TERMS], lost_causes[NR_CAUSES];

struct lost {
	u64	total_kb;
	u64	term_kb[NR_TERMS];
	int64_t	lost_kb;
	u64	cause_kb[NR_CAUSES];
	bool	unknown[NR_CAUSES];	/* nothing was read that would tell */
	int64_t	unexplained_kb;
};

void lost_make(const struct report *report, struct lost *lost);

#endif

/* SPDX-License-Identifier: GPL-2.0 */
#ifndef TRACEMEM_LOST_H
#define TRACEMEM_LOST_H

#include "model/report.h"

/* What Android's formula takes from MemTotal */
enum { TERM_FREE, TERM_CACHED, TERM_PROCESSES, TERM_KERNEL, TERM_ZRAM, NR_TERMS };

/* What is in no term */
enum { CAUSE_PCP, CAUSE_TRACING, CAUSE_PERF, CAUSE_BPF, CAUSE_HUGETLB, NR_CAUSES };

struct lost_name {
	const char	*name;
	const char	*label;
};

extern const struct lost_name lost_terms[NR_TERMS], lost_causes[NR_CAUSES];

/* The machine's own counts, in KiB */
struct meminfo {
	u64	total, free, buffers, cached, reclaimable, anon, mapped;
	u64	unreclaimable, vmalloc, page_tables, percpu, stacks;
	u64	hugetlb, zram, per_cpu_free;
};

struct lost {
	u64	total_kb;
	u64	term_kb[NR_TERMS];
	int64_t	lost_kb;
	u64	cause_kb[NR_CAUSES];
	int64_t	unexplained_kb;
};

void lost_make(const struct meminfo *mem, const struct report *report, struct lost *lost);

#endif

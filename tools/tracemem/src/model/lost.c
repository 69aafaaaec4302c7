// SPDX-License-Identifier: GPL-2.0
/*
 * Lost RAM: what is left of MemTotal after all that /proc/meminfo and the
 * processes account for, and how much of that can be explained.
 */
#include "model/lost.h"

const struct lost_name lost_terms[NR_TERMS] = {
	[TERM_FREE]		= { "free",		"free" },
	[TERM_CACHED]		= { "cached",		"cached, and not mapped" },
	[TERM_PROCESSES]	= { "processes",	"processes" },
	[TERM_KERNEL]		= { "kernel",		"kernel: slab, vmalloc, tables" },
	[TERM_ZRAM]		= { "zram",		"zram" },
};

const struct lost_name lost_causes[NR_CAUSES] = {
	[CAUSE_PCP]		= { "per_cpu_free",	"free pages on per-CPU lists" },
	[CAUSE_TRACING]		= { "tracing",		"tracing's pages" },
	[CAUSE_PERF]		= { "perf",		"perf ring buffers" },
	[CAUSE_BPF]		= { "bpf",		"BPF ring buffers" },
	[CAUSE_HUGETLB]		= { "hugetlb",		"huge page pools" },
};

static void account(const struct meminfo *mem, const struct procs *procs, u64 term[NR_TERMS])
{
	term[TERM_FREE] = mem->free;
	term[TERM_CACHED] = mem->buffers + mem->cached + mem->reclaimable;
	/* Without every process's PSS, these two fields give the same sum. */
	term[TERM_PROCESSES] = procs->has_pss ? procs->pss_kb : mem->anon + mem->mapped;
	/* Mapped ring buffers are in Mapped and not in Cached, and may be the larger. */
	term[TERM_PROCESSES] = less(term[TERM_PROCESSES], less(mem->mapped, term[TERM_CACHED]));
	term[TERM_CACHED] = less(term[TERM_CACHED], mem->mapped);
	term[TERM_KERNEL] = mem->unreclaimable + mem->vmalloc + mem->page_tables + mem->percpu +
			    (procs->vmap_stacks ? 0 : mem->stacks);
	term[TERM_ZRAM] = mem->zram;
}

void lost_make(const struct meminfo *mem, const struct report *report, struct lost *lost)
{
	const struct procs *procs = &report->procs;

	*lost = (struct lost){ .total_kb = mem->total };
	account(mem, procs, lost->term_kb);
	lost->cause_kb[CAUSE_PCP] = mem->per_cpu_free;
	lost->cause_kb[CAUSE_HUGETLB] = mem->hugetlb;
	lost->cause_kb[CAUSE_TRACING] = report->page_kb;
	for (size_t i = 0; i < procs->nr_rings; i++)
		lost->cause_kb[procs->rings[i].bpf ? CAUSE_BPF : CAUSE_PERF] += procs->rings[i].kb;

	lost->lost_kb = (int64_t)lost->total_kb;
	for (int i = 0; i < NR_TERMS; i++)
		lost->lost_kb -= (int64_t)lost->term_kb[i];
	lost->unexplained_kb = lost->lost_kb;
	for (int i = 0; i < NR_CAUSES; i++)
		lost->unexplained_kb -= (int64_t)lost->cause_kb[i];
}

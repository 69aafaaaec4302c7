// SPDX-License-Identifier: GPL-2.0
/*
 * Lost RAM: what is left of MemTotal after all that /proc/meminfo and the
 * processes account for, and how much of that can be explained.
 */
#include "model/tracers.h"

const struct lost_name lost_terms[NR_TERMS] = {
	[TERM_FREE]	 = { "free",	  "free",			    false },
	[TERM_CACHED]	 = { "cached",	  "cached, and not mapped",	    false },
	[TERM_PROCESSES] = { "processes", "processes",			    false },
	[TERM_KERNEL]	 = { "kernel",	  "kernel: slab, vmalloc, tables",  false },
	[TERM_ZRAM]	 = { "zram",	  "zram",			    true },
	[TERM_CMA]	 = { "cma",	  "contiguous memory of drivers",   true },
	[TERM_DMA_BUF]	 = { "dma_buf",	  "DMA buffers",		    true },
};

const struct lost_name lost_causes[NR_CAUSES] = {
	[CAUSE_PCP]	 = { "per_cpu_free", "free pages on per-CPU lists", false },
	[CAUSE_TRACING]	 = { "tracing",	     "tracing's pages",		    false },
	[CAUSE_PERF]	 = { "perf",	     "perf ring buffers",	    false },
	[CAUSE_BPF]	 = { "bpf",	     "BPF rings and arenas",	    false },
	[CAUSE_BLKTRACE] = { "blktrace",     "blktrace's buffers",	    true },
	[CAUSE_LTTNG]	 = { "lttng",	     "LTTng's buffers",		    true },
	[CAUSE_SYSTEMTAP] = { "systemtap",   "SystemTap's buffers",	    true },
	[CAUSE_HUGETLB]	 = { "hugetlb",	     "huge page pools",		    true },
	[CAUSE_ZSWAP]	 = { "zswap",	     "zswap's pool",		    true },
	[CAUSE_GPU]	 = { "gpu",	     "GPU objects and pools",	    true },
	[CAUSE_BALLOON]	 = { "balloon",	     "the hypervisor's balloon",    true },
};

static void account(const struct meminfo *mem, const struct holdings *holdings, u64 term[NR_TERMS])
{
	term[TERM_FREE] = mem->free;
	term[TERM_CACHED] = mem->buffers + mem->cached + mem->reclaimable;
	/* Without every process's PSS, these two fields give the same sum. */
	term[TERM_PROCESSES] = holdings->has_pss ? holdings->pss_kb : mem->anon + mem->mapped;
	/* Mapped ring buffers are in Mapped and not in Cached, and may be the larger. */
	term[TERM_PROCESSES] = less(term[TERM_PROCESSES], less(mem->mapped, term[TERM_CACHED]));
	term[TERM_CACHED] = less(term[TERM_CACHED], mem->mapped) + mem->swap_cached;
	/* From Linux 4.4 to 5.2, VmallocUsed is 0. */
	term[TERM_KERNEL] = mem->unreclaimable + mem->vmalloc + mem->page_tables + mem->percpu +
			    mem->secondary_tables +
			    (holdings->vmap_stacks && mem->vmalloc ? 0 : mem->stacks);
	term[TERM_ZRAM] = mem->zram;
	term[TERM_CMA] = mem->cma;
	term[TERM_DMA_BUF] = mem->dma_buf;
}

static void explain(const struct meminfo *mem, const struct report *report, struct lost *lost)
{
	u64 *cause = lost->cause_kb;

	for (int tracer = 0; tracer < NR_TRACERS; tracer++) {
		int i = tracer_kinds[tracer].cause;

		if (i < 0)
			continue;
		if (!tracer_in_total(report, tracer))
			cause[i] += tracer_kb(report, tracer);
		if (equal(tracer_kinds[tracer].name, lost_causes[i].name))
			lost->unknown[i] = !tracer_sought(&report->holdings, tracer);
	}
	cause[CAUSE_PERF] = less(cause[CAUSE_PERF], report->holdings.perf_vmalloc_kb);
	lost->unknown[CAUSE_PCP] = mem->per_cpu_unknown;
	lost->unknown[CAUSE_TRACING] = report->origin == FROM_NOTHING;
	cause[CAUSE_PCP] = mem->per_cpu_free;
	cause[CAUSE_TRACING] = report->page_kb;
	cause[CAUSE_HUGETLB] = mem->hugetlb;
	cause[CAUSE_ZSWAP] = mem->zswap;
	cause[CAUSE_GPU] = mem->gpu;
}

void lost_make(const struct report *report, struct lost *lost)
{
	const struct meminfo *mem = &report->mem;

	*lost = (struct lost){ .total_kb = mem->total, .lost_kb = (int64_t)mem->total };
	account(mem, &report->holdings, lost->term_kb);
	explain(mem, report, lost);

	for (int i = 0; i < NR_TERMS; i++)
		lost->lost_kb -= (int64_t)lost->term_kb[i];
	lost->unexplained_kb = lost->lost_kb;
	for (int i = 0; i < NR_CAUSES; i++)
		lost->unexplained_kb -= (int64_t)lost->cause_kb[i];

	/*
	 * Some drivers take their balloon out of MemTotal and some do not, and
	 * meminfo does not say which. It is lost only if that much is missing.
	 */
	if (lost->unexplained_kb >= (int64_t)(mem->balloon - mem->balloon / 10)) {
		lost->cause_kb[CAUSE_BALLOON] = mem->balloon;
		lost->unexplained_kb -= (int64_t)mem->balloon;
	}
}

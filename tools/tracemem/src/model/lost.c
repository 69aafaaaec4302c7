// SPDX-License-Identifier: GPL-2.0
/*
 * Lost RAM: what is left of MemTotal after all that /proc/meminfo and the
 * processes account for, and how much of that can be explained.
 */
#include "model/lost.h"
#include "model/tracers.h"

const struct lost_name lost_terms[NR_TERMS] = {
	[TERM_FREE]	 = { "free",	  "free",			    false, NULL },
	[TERM_CACHED]	 = { "cached",	  "cached, and not mapped",	    false, NULL },
	[TERM_PROCESSES] = { "processes", "processes",			    false, NULL },
	[TERM_KERNEL]	 = { "kernel",	  "kernel: slab, vmalloc, tables",  false, NULL },
	[TERM_ZRAM]	 = { "zram",	  "zram",			    true,  NULL },
	[TERM_CMA]	 = { "cma",	  "contiguous memory of drivers",   true,  NULL },
	[TERM_DMA_BUF]	 = { "dma_buf",	  "DMA buffers",		    true,  NULL },
};

const struct lost_name lost_causes[NR_CAUSES] = {
	[CAUSE_PCP]	 = { "per_cpu_free", "free pages on per-CPU lists", false, NULL },
	[CAUSE_TRACING]	 = { "tracing",	     "tracing's pages",		    false, NULL },
	[CAUSE_PERF]	 = { "perf",	     "perf ring buffers",	    false, "perf" },
	[CAUSE_BPF]	 = { "bpf",	     "BPF ring buffers",	    false, "bpf" },
	[CAUSE_BLKTRACE] = { "blktrace",     "blktrace's buffers",	    true,  "blktrace" },
	[CAUSE_LTTNG]	 = { "lttng",	     "LTTng's buffers",		    true,  "lttng" },
	[CAUSE_HUGETLB]	 = { "hugetlb",	     "huge page pools",		    true,  NULL },
	[CAUSE_ZSWAP]	 = { "zswap",	     "zswap's pool",		    true,  NULL },
	[CAUSE_GPU]	 = { "gpu",	     "GPU objects and pools",	    true,  NULL },
	[CAUSE_BALLOON]	 = { "balloon",	     "the hypervisor's balloon",    true,  NULL },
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
	term[TERM_KERNEL] = mem->unreclaimable + mem->vmalloc + mem->page_tables + mem->percpu +
			    mem->secondary_tables + (holdings->vmap_stacks ? 0 : mem->stacks);
	term[TERM_ZRAM] = mem->zram;
	term[TERM_CMA] = mem->cma;
	term[TERM_DMA_BUF] = mem->dma_buf;
}

static void explain(const struct meminfo *mem, const struct report *report, u64 cause[NR_CAUSES])
{
	for (int i = 0; i < NR_CAUSES; i++) {
		int tracer = lost_causes[i].tracer ? tracer_find(lost_causes[i].tracer) : -1;

		if (tracer >= 0 && !tracer_in_total(report, tracer))
			cause[i] = tracer_kb(report, tracer);
	}
	cause[CAUSE_PERF] = less(cause[CAUSE_PERF], report->holdings.perf_vmalloc_kb);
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
	explain(mem, report, lost->cause_kb);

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

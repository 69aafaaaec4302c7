// SPDX-License-Identifier: GPL-2.0
/*
 * Lost RAM: what is left of MemTotal after all that /proc/meminfo and the
 * processes account for, and how much of that can be explained.
 */
#include <dirent.h>

#include "lost.h"

#define MEMINFO		"/proc/meminfo"
#define ZONEINFO	"/proc/zoneinfo"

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

static u64 needed(const struct source *src, const char *meminfo, const char *name)
{
	u64 kb;

	if (!meminfo || !parse_field(meminfo, name, &kb))
		source_bad(src, MEMINFO);
	return kb;
}

/* For a field that only some kernels have. */
static u64 optional(const struct source *src, const char *meminfo, const char *name)
{
	return strstr(meminfo, name) ? needed(src, meminfo, name) : 0;
}

/* The third number of mm_stat is all that a device takes from the allocator. */
static u64 zram_device_kb(struct source *src, const char *name)
{
	char path[320], *text, *rest, *word = NULL;
	u64 bytes = 0;

	snprintf(path, sizeof(path), "/sys/block/%s/mm_stat", name);
	text = source_read(src, path);
	rest = text;
	for (int i = 0; text && i < 3; i++)
		word = next_word(&rest);
	if (text && !parse_number(word, MAX_KB * 1024, &bytes))
		source_bad(src, path);
	free(text);
	return bytes / 1024;
}

static u64 zram_kb(struct source *src)
{
	char *path = format("%s/sys/block", src->root);
	DIR *dir = opendir(path);
	struct dirent *entry;
	u64 kb = 0;

	free(path);
	if (!dir)
		return 0;
	while ((entry = readdir(dir))) {
		if (after(entry->d_name, "zram"))
			kb += zram_device_kb(src, entry->d_name);
	}
	closedir(dir);
	return kb;
}

static void read_terms(struct source *src, const struct procs *procs, struct lost *lost)
{
	char *text = source_read(src, MEMINFO);
	u64 *term = lost->term_kb, mapped = needed(src, text, "Mapped");
	const char *reclaimable = strstr(text, "KReclaimable") ? "KReclaimable" : "SReclaimable";

	lost->total_kb = needed(src, text, "MemTotal");
	term[TERM_FREE] = needed(src, text, "MemFree");
	term[TERM_CACHED] = needed(src, text, "Buffers") + needed(src, text, "Cached") +
			    needed(src, text, reclaimable);
	/* Without every process's PSS, these two fields give the same sum. */
	term[TERM_PROCESSES] = procs->has_pss ? procs->pss_kb :
			       needed(src, text, "AnonPages") + mapped;
	/* Mapped ring buffers are in Mapped and not in Cached, and may be the larger. */
	term[TERM_PROCESSES] = less(term[TERM_PROCESSES], less(mapped, term[TERM_CACHED]));
	term[TERM_CACHED] = less(term[TERM_CACHED], mapped);
	term[TERM_KERNEL] = needed(src, text, "SUnreclaim") + needed(src, text, "VmallocUsed") +
			    needed(src, text, "PageTables") + optional(src, text, "Percpu") +
			    (procs->vmap_stacks ? 0 : needed(src, text, "KernelStack"));
	lost->cause_kb[CAUSE_HUGETLB] = optional(src, text, "Hugetlb");
	free(text);
}

static u64 per_cpu_free_kb(struct source *src)
{
	char *text = source_read(src, ZONEINFO);
	u64 pages;

	if (!text || !parse_zoneinfo(text, &pages))
		source_bad(src, ZONEINFO);
	free(text);
	return pages * (src->page_size / 1024);
}

void lost_read(struct source *src, const struct report *report, struct lost *lost)
{
	const struct procs *procs = &report->procs;

	*lost = (struct lost){};
	/* Pages move between these two all the time, so nothing may come between. */
	read_terms(src, procs, lost);
	lost->cause_kb[CAUSE_PCP] = per_cpu_free_kb(src);

	lost->term_kb[TERM_ZRAM] = zram_kb(src);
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

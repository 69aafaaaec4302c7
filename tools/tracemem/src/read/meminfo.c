// SPDX-License-Identifier: GPL-2.0
/*
 * The machine's own counts of memory, from which lost RAM is worked out.
 */
#include <dirent.h>
#include <unistd.h>

#include "base/words.h"
#include "read/parse.h"
#include "read/read.h"

#define MEMINFO		"/proc/meminfo"
#define ZONEINFO	"/proc/zoneinfo"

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

/* The @column of a file of numbers, counted from 1. */
static u64 number_in(struct source *src, const char *dir, const char *name, const char *file,
		     int column)
{
	char *path = format("%s/%s/%s", dir, name, file), *word = NULL;
	char *text = source_read(src, path), *rest = text;
	u64 number = 0;

	while (text && column--)
		word = next_word(&rest);
	if (text && !parse_number(word, MAX_KB * 1024, &number))
		source_bad(src, path);
	free(text);
	free(path);
	return number;
}

/* The third number of mm_stat is all that a device takes from the allocator. */
static u64 zram_bytes(struct source *src, const char *dir, const char *name)
{
	return after(name, "zram") ? number_in(src, dir, name, "mm_stat", 3) : 0;
}

/* The areas of hugetlb_cma= are in Hugetlb already. */
static u64 cma_bytes(struct source *src, const char *dir, const char *name)
{
	char *path = format("%s%s/%s/release_pages_success", src->root, dir, name);
	/* Before 6.9 the kernel counts only what was taken, which says nothing. */
	bool counted = !after(name, "hugetlb") && !access(path, R_OK);

	free(path);
	return !counted ? 0 : src->page_size *
	       less(number_in(src, dir, name, "alloc_pages_success", 1),
		    number_in(src, dir, name, "release_pages_success", 1));
}

static u64 dma_buf_bytes(struct source *src, const char *dir, const char *name)
{
	return number_in(src, dir, name, "size", 1);
}

/* Add up @bytes for each entry of a directory of sysfs. */
static u64 sum_kb(struct source *src, const char *path,
		  u64 (*bytes)(struct source *src, const char *dir, const char *name))
{
	char *full = format("%s%s", src->root, path);
	DIR *dir = opendir(full);
	struct dirent *entry;
	u64 kb = 0;

	free(full);
	if (!dir)
		return 0;
	while ((entry = readdir(dir)))
		kb += entry->d_name[0] == '.' ? 0 : bytes(src, path, entry->d_name) / 1024;
	closedir(dir);
	return kb;
}

static void read_fields(struct source *src, struct meminfo *mem)
{
	char *text = source_read(src, MEMINFO);

	if (!text && src->kind == SOURCE_LIVE)
		fail(STATUS_FAILED,
		     "there is no %s" MEMINFO ": /proc is not mounted, or has subset=pid; "
		     "in a service set ProcSubset=all, and else run: "
		     "unshare --mount-proc tracemem ...", src->root);
	mem->total = needed(src, text, "MemTotal");
	mem->free = needed(src, text, "MemFree");
	mem->buffers = needed(src, text, "Buffers");
	mem->cached = needed(src, text, "Cached");
	mem->reclaimable = optional(src, text, "KReclaimable") ?: needed(src, text, "SReclaimable");
	mem->anon = needed(src, text, "AnonPages");
	mem->mapped = needed(src, text, "Mapped");
	mem->unreclaimable = needed(src, text, "SUnreclaim");
	mem->vmalloc = needed(src, text, "VmallocUsed");
	mem->page_tables = needed(src, text, "PageTables");
	mem->percpu = optional(src, text, "Percpu");
	mem->stacks = needed(src, text, "KernelStack");
	mem->hugetlb = optional(src, text, "Hugetlb");
	/* A capture of version 1 goes on giving the figures that it gave when it was taken. */
	if (src->version > 1) {
		mem->swap_cached = optional(src, text, "SwapCached");
		mem->secondary_tables = optional(src, text, "SecPageTables");
		mem->zswap = optional(src, text, "Zswap");
		mem->balloon = optional(src, text, "Balloon");
		mem->gpu = optional(src, text, "GPUActive") + optional(src, text, "GPUReclaim");
	}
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

void meminfo_read(struct source *src, struct meminfo *mem)
{
	*mem = (struct meminfo){};
	/* Pages move between these two all the time, so nothing may come between. */
	read_fields(src, mem);
	mem->per_cpu_free = per_cpu_free_kb(src);
	mem->zram = sum_kb(src, "/sys/block", zram_bytes);
	mem->cma = sum_kb(src, "/sys/kernel/mm/cma", cma_bytes);
	mem->dma_buf = sum_kb(src, "/sys/kernel/dmabuf/buffers", dma_buf_bytes);
}

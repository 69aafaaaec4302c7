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

static u64 needed(const struct sysroot *sys, const char *meminfo, const char *name)
{
	u64 kb;

	if (!meminfo || !parse_field(meminfo, name, &kb))
		sysroot_bad(sys, MEMINFO);
	return kb;
}

/* For a field that only some kernels have. */
static u64 optional(const struct sysroot *sys, const char *meminfo, const char *name)
{
	return strstr(meminfo, name) ? needed(sys, meminfo, name) : 0;
}

/* The @column of a file of numbers, counted from 1. */
static u64 number_in(struct sysroot *sys, const char *dir, const char *name, const char *file,
		     int column)
{
	char *path = format("%s/%s/%s", dir, name, file), *word = NULL;
	char *text = sysroot_read(sys, path), *rest = text;
	u64 number = 0;

	while (text && column--)
		word = next_word(&rest);
	if (text && !parse_number(word, MAX_KB * 1024, &number))
		sysroot_bad(sys, path);
	free(text);
	free(path);
	return number;
}

/* The third number of mm_stat is all that a device takes from the allocator. */
static u64 zram_bytes(struct sysroot *sys, const char *dir, const char *name)
{
	return after(name, "zram") ? number_in(sys, dir, name, "mm_stat", 3) : 0;
}

/* The areas of hugetlb_cma= are in Hugetlb already. */
static u64 cma_bytes(struct sysroot *sys, const char *dir, const char *name)
{
	char *path = format("%s%s/%s/release_pages_success", sys->root, dir, name);
	/* Before 6.9 the kernel counts only what was taken, which says nothing. */
	bool counted = !after(name, "hugetlb") && !access(path, R_OK);

	free(path);
	return !counted ? 0 : sys->page_size *
	       less(number_in(sys, dir, name, "alloc_pages_success", 1),
		    number_in(sys, dir, name, "release_pages_success", 1));
}

static u64 dma_buf_bytes(struct sysroot *sys, const char *dir, const char *name)
{
	return number_in(sys, dir, name, "size", 1);
}

/* Add up @bytes for each entry of a directory of sysfs. */
static u64 sum_kb(struct sysroot *sys, const char *path,
		  u64 (*bytes)(struct sysroot *sys, const char *dir, const char *name))
{
	char *full = format("%s%s", sys->root, path);
	DIR *dir = opendir(full);
	struct dirent *entry;
	u64 kb = 0;

	free(full);
	if (!dir)
		return 0;
	while ((entry = readdir(dir)))
		kb += entry->d_name[0] == '.' ? 0 : bytes(sys, path, entry->d_name) / 1024;
	closedir(dir);
	return kb;
}

/* Return the text of the file, or NULL if it is neither there nor @required. */
static char *read_totals(struct sysroot *sys, bool required, struct meminfo *mem)
{
	char *text = sysroot_read(sys, MEMINFO);

	if (!text && !required)
		return NULL;
	if (!text && sys->kind == ROOT_LIVE)
		fail(STATUS_FAILED,
		     "there is no %s" MEMINFO ": /proc is not mounted, or has subset=pid; "
		     "in a service set ProcSubset=all, and else run: "
		     "unshare --mount-proc tracemem ...", sys->root);
	mem->total = needed(sys, text, "MemTotal");
	mem->available = optional(sys, text, "MemAvailable");
	return text;
}

void meminfo_read_totals(struct sysroot *sys, bool required, struct meminfo *mem)
{
	free(read_totals(sys, required, mem));
}

static void read_fields(struct sysroot *sys, struct meminfo *mem)
{
	char *text = read_totals(sys, true, mem);

	mem->free = needed(sys, text, "MemFree");
	mem->buffers = needed(sys, text, "Buffers");
	mem->cached = needed(sys, text, "Cached");
	mem->reclaimable = optional(sys, text, "KReclaimable") ?: needed(sys, text, "SReclaimable");
	mem->anon = needed(sys, text, "AnonPages");
	mem->mapped = needed(sys, text, "Mapped");
	mem->unreclaimable = needed(sys, text, "SUnreclaim");
	mem->vmalloc = needed(sys, text, "VmallocUsed");
	mem->page_tables = needed(sys, text, "PageTables");
	mem->percpu = optional(sys, text, "Percpu");
	mem->stacks = needed(sys, text, "KernelStack");
	mem->hugetlb = optional(sys, text, "Hugetlb");
	mem->swap_cached = optional(sys, text, "SwapCached");
	mem->secondary_tables = optional(sys, text, "SecPageTables");
	mem->zswap = optional(sys, text, "Zswap");
	mem->balloon = optional(sys, text, "Balloon");
	mem->gpu = optional(sys, text, "GPUActive") + optional(sys, text, "GPUReclaim");
	free(text);
}

static u64 per_cpu_free_kb(struct sysroot *sys)
{
	char *text = sysroot_read(sys, ZONEINFO);
	u64 pages;

	if (!text || !parse_zoneinfo(text, &pages))
		sysroot_bad(sys, ZONEINFO);
	free(text);
	return pages * (sys->page_size / 1024);
}

void meminfo_read(struct sysroot *sys, struct meminfo *mem)
{
	/* Pages move between these two all the time, so nothing may come between. */
	read_fields(sys, mem);
	mem->per_cpu_free = per_cpu_free_kb(sys);
	mem->zram = sum_kb(sys, "/sys/block", zram_bytes);
	mem->cma = sum_kb(sys, "/sys/kernel/mm/cma", cma_bytes);
	mem->dma_buf = sum_kb(sys, "/sys/kernel/dmabuf/buffers", dma_buf_bytes);
}

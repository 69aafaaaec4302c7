// SPDX-License-Identifier: GPL-2.0
/*
 * The machine's own counts of memory, from which lost RAM is worked out.
 */
#include <dirent.h>
#include <unistd.h>

#include "base/words.h"
#include "read/capture.h"
#include "read/parse.h"
#include "read/read.h"

#define MEMINFO		"/proc/meminfo"
#define ZONEINFO	"/proc/zoneinfo"
#define CMA_DIR		"/sys/kernel/mm/cma"
#define DMA_BUF_DIR	"/sys/kernel/dmabuf/buffers"
#define DMA_BUF_LIST	"/sys/kernel/debug/dma_buf/bufinfo"

static u64 needed(const struct sysroot *sys, const char *meminfo, const char *name)
{
	u64 kb;

	if (!meminfo || !parse_field(meminfo, name, &kb))
		sysroot_bad(sys, MEMINFO);
	return kb;
}

/* For a field that only some kernels have. Others may have one whose name is longer. */
static u64 optional(const struct sysroot *sys, const char *meminfo, const char *name)
{
	for (const char *at = meminfo; (at = strstr(at, name)); at++) {
		if ((at == meminfo || at[-1] == '\n') && at[strlen(name)] == ':')
			return needed(sys, meminfo, name);
	}
	return 0;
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

/* A CMA heap has the name of its area, and udmabuf lends out pages of the cache. */
static bool is_in_another_term(struct sysroot *sys, const char *exporter)
{
	/* Kernels that have this other name for the default area all count their areas. */
	bool is_default = equal(exporter, "default_cma_region");
	char *area = format("%s" CMA_DIR "/%s%s", sys->root, is_default ? "" : exporter,
			    is_default ? "" : "/release_pages_success");
	bool counted = !access(area, R_OK) || equal(exporter, "udmabuf");

	free(area);
	return counted;
}

static u64 dma_buf_bytes(struct sysroot *sys, const char *dir, const char *name)
{
	char *path = format("%s/%s/exporter_name", dir, name), *exporter = sysroot_read(sys, path);
	bool counted = exporter && is_in_another_term(sys, exporter);

	free(exporter);
	free(path);
	return counted ? 0 : number_in(sys, dir, name, "size", 1);
}

/*
 * Where sysfs has none, debugfs has "SIZE FLAGS MODE COUNT EXPORTER INODE NAME". A
 * capture gets those lines without the names, which programs choose.
 */
static u64 listed_dma_buf_kb(struct sysroot *sys)
{
	char *text = sysroot_read_private(sys, DMA_BUF_LIST), *kept = NULL, *word[6];
	u64 bytes, inode, kb = 0;
	size_t len;
	FILE *out = need(open_memstream(&kept, &len));

	for (char *line, *rest = text; rest && (line = next_line(&rest));) {
		if (!split_words(line, word, 6) || !parse_number(word[0], MAX_KB, &bytes) ||
		    !parse_number(word[5], UINT64_MAX, &inode))
			continue;
		fprintf(out, "%s %s %s %s %s %s\n", word[0], word[1], word[2], word[3], word[4],
			word[5]);
		kb += is_in_another_term(sys, word[4]) ? 0 : bytes / 1024;
	}
	if (*(char *)need(fclose(out) ? NULL : kept))
		capture_add(sys->capture, DMA_BUF_LIST, kept);
	free(kept);
	free(text);
	return kb;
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
	/* Some phones have their driver's sum, of which those two would be a part. */
	mem->gpu = optional(sys, text, "GpuTotal") ?: mem->gpu;
	free(text);
}

static u64 per_cpu_free_kb(struct sysroot *sys, struct meminfo *mem)
{
	char *text = sysroot_read(sys, ZONEINFO);
	u64 pages = 0;

	mem->per_cpu_unknown = (!text || !*text) &&
			       (sys->kind == ROOT_TREE || sys->kind == ROOT_ARCHIVE);
	if (!mem->per_cpu_unknown && (!text || !parse_zoneinfo(text, &pages)))
		sysroot_bad(sys, ZONEINFO);
	free(text);
	return pages * (sys->page_size / 1024);
}

/* For a tree that does not say. Each field is a number of pages, so all are multiples of one. */
static u64 page_size_of(const struct meminfo *mem)
{
	u64 bits = mem->total | mem->available | mem->free | mem->buffers | mem->cached |
		   mem->reclaimable | mem->anon | mem->mapped | mem->unreclaimable |
		   mem->vmalloc | mem->page_tables;

	return bits % 16 ? 4096 : bits % 64 ? 16384 : 65536;
}

void meminfo_read(struct sysroot *sys, struct meminfo *mem)
{
	/* Pages move between these two all the time, so nothing may come between. */
	read_fields(sys, mem);
	sys->page_size = sys->page_size ?: page_size_of(mem);
	mem->per_cpu_free = per_cpu_free_kb(sys, mem);
	mem->zram = sum_kb(sys, "/sys/block", zram_bytes);
	mem->cma = sum_kb(sys, CMA_DIR, cma_bytes);
	mem->dma_buf = sum_kb(sys, DMA_BUF_DIR, dma_buf_bytes) ?: listed_dma_buf_kb(sys);
}

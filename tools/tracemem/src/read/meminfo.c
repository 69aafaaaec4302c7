// SPDX-License-Identifier: GPL-2.0
/*
 * The machine's own counts of memory, from which lost RAM is worked out.
 */
#include <dirent.h>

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

static void read_fields(struct source *src, struct meminfo *mem)
{
	char *text = source_read(src, MEMINFO);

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
	mem->zram = zram_kb(src);
}

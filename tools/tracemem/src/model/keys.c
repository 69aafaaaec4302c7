// SPDX-License-Identifier: GPL-2.0
/*
 * The keys of the files in trace_stats/.
 */
#include "model/keys.h"

static struct {
	char		name[64];
	const char	*meaning;
} keys[MAX_KEYS] = {
	[KEY_BUFFERS]		= { "buffers_mem",		"main ring buffers" },
	[KEY_SNAPSHOT]		= { "snapshot_buffers_mem",	"snapshot buffers" },
	[KEY_OTHER_BUFFERS]	= { "other_buffers_mem",	"ring buffers of other users" },
	[KEY_REMOTE_BUFFERS]	= { "remote_buffers_mem",	"buffers of trace remotes" },
	[KEY_READ_PAGES]	= { "read_pages_mem",		"pages for raw readers" },
	[KEY_MMAP_PAGES]	= { "mmap_pages_mem",		"meta pages of mapped buffers" },
	[KEY_EVENT_STAGING]	= { "event_staging_mem",	"pages of filters and uprobes" },
	[KEY_FUNCTIONS]		= { "functions_mem",		"function records and profiler" },
	[KEY_HISTOGRAMS]	= { "histogram_tables_mem",	"tables of histogram triggers" },
	[KEY_CMDLINES]		= { "cmdlines_mem",		"saved task names" },
	[KEY_METADATA]		= { "metadata_mem",		"buffer descriptors (slab)" },
	[KEY_PERSISTENT]	= { "persistent_buffers_mem",	"persistent buffers (reserved)" },
	[KEY_BACKUP]		= { "backup_buffers_mem",	"their backups (vmalloc)" },
	[KEY_BLKTRACE]		= { "blktrace_mem",		"buffers of block traces" },
	[KEY_HISTOGRAM_ELEMENTS] = { "histogram_elements_mem",	"elements of histograms (slab)" },
	[KEY_EVENTS]		= { "events_mem",		"events in each instance (slab)" },
	[KEY_TRACEFS]		= { "tracefs_mem",		"inodes of tracefs (slab)" },
	[KEY_PROBES]		= { "probes_mem",		"probes and other dynamic events" },
	[KEY_FUNCTION_FILTERS]	= { "function_filters_mem",	"ftrace's function lists (slab)" },
	[KEY_GRAPH_STACKS]	= { "graph_stacks_mem",		"graph tracer's stacks (slab)" },
	[KEY_TGID_MAP]		= { "tgid_map_mem",		"table for record-tgid" },
};

/* Unknown keys are learnt, so that they are shown. Return -1 if one cannot be. */
int key_find(const char *name)
{
	size_t len = strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_");

	if (!len || name[len] || len >= sizeof(keys[0].name) || equal(name, "total"))
		return -1;
	for (int key = 0; key < MAX_KEYS; key++) {
		if (!keys[key].name[0])
			memcpy(keys[key].name, name, len);
		if (equal(keys[key].name, name))
			return key;
	}
	return -1;
}

const char *key_name(int key)
{
	return keys[key].name;
}

const char *key_meaning(int key)
{
	return keys[key].meaning ?: "";
}

bool has_key(const struct usage *usage, int key)
{
	return usage->present >> key & 1;
}

int next_key(const struct usage *usage, int key)
{
	while (key < MAX_KEYS && !has_key(usage, key))
		key++;
	return key;
}

void usage_add(struct usage *usage, int key, u64 kb)
{
	usage->present |= 1ULL << key;
	usage->kb[key] += kb;
	usage->total += kb;
}

/* The part that /proc/meminfo lacks, as far as the known keys tell. */
u64 usage_pages(const struct usage *usage)
{
	u64 kb = usage->kb[KEY_BLKTRACE];

	for (int key = KEY_BUFFERS; key <= KEY_CMDLINES; key++)
		kb += usage->kb[key];
	return kb;
}

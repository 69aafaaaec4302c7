/* SPDX-License-Identifier: GPL-2.0 */
#ifndef TRACEMEM_KEYS_H
#define TRACEMEM_KEYS_H

#include "base/util.h"

/* The keys that this release knows. Those of a later kernel follow them. */
enum {
	KEY_BUFFERS,
	KEY_SNAPSHOT,
	KEY_OTHER_BUFFERS,
	KEY_REMOTE_BUFFERS,
	KEY_READ_PAGES,
	KEY_MMAP_PAGES,
	KEY_EVENT_STAGING,
	KEY_FUNCTIONS,
	KEY_HISTOGRAMS,
	KEY_CMDLINES,
	KEY_METADATA,
	KEY_PERSISTENT,
	KEY_BACKUP,
	KEY_BLKTRACE,
	KEY_HISTOGRAM_ELEMENTS,
	KEY_EVENTS,
	KEY_TRACEFS,
	KEY_PROBES,
	KEY_FUNCTION_FILTERS,
	KEY_GRAPH_STACKS,
	KEY_TGID_MAP,
	KNOWN_KEYS,
	MAX_KEYS = 56
};

/* Memory by use. A key that is not present was not measured. */
struct usage {
	u64	total;
	u64	present;
	u64	kb[MAX_KEYS];
};

/* NOLINTBEGIN(bugprone-macro-parentheses): the argument is being declared. */
#define for_each_key(key, usage) \
	for (int key = next_key(usage, 0); (key) < MAX_KEYS; (key) = next_key(usage, (key) + 1))
/* NOLINTEND(bugprone-macro-parentheses) */

int key_find(const char *name);
const char *key_name(int key);
const char *key_meaning(int key);

bool has_key(const struct usage *usage, int key);
int next_key(const struct usage *usage, int key);
void usage_add(struct usage *usage, int key, u64 kb);
u64 usage_pages(const struct usage *usage);

#endif

// SPDX-License-Identifier: GPL-2.0
/*
 * What grew and what shrank from one report to another.
 */
#include "model/changes.h"

static void note(struct changes *changes, const char *name, bool is_instance, u64 old, u64 now)
{
	if (old != now)
		*APPEND(changes->list, changes->count) =
			(struct change){ name, is_instance, (int64_t)now - (int64_t)old, now };
}

static int compare_changes(const void *left, const void *right)
{
	const struct change *a = left, *b = right;

	if (a->kb != b->kb)
		return a->kb > b->kb ? -1 : 1;
	return order(b->is_instance, a->is_instance) ?: strcmp(a->name, b->name);
}

/* The instances of both reports are in the order of their names. */
struct changes changes_between(const struct report *old, const struct report *now)
{
	struct changes changes = {};
	size_t i = 0, j = 0;

	for (int key = 0; key < MAX_KEYS; key++)
		note(&changes, key_name(key), false, old->usage.kb[key], now->usage.kb[key]);
	while (i < old->nr_instances || j < now->nr_instances) {
		const struct instance *a = &old->instances[i], *b = &now->instances[j];
		int place = i == old->nr_instances ? 1 : j == now->nr_instances ? -1 :
			    strcmp(a->name, b->name);

		note(&changes, place < 0 ? a->name : b->name, true,
		     place <= 0 ? a->usage.total : 0, place >= 0 ? b->usage.total : 0);
		i += place <= 0;
		j += place >= 0;
	}
	sort(changes.list, changes.count, sizeof(*changes.list), compare_changes);
	return changes;
}

// SPDX-License-Identifier: GPL-2.0
/*
 * A set on the C library's balanced tree, so that thousands of buffers can be
 * told apart without comparing each with every other.
 */
#include <search.h>

#include "base/set.h"

struct member {
	u64	first, second, value;
};

static int compare_members(const void *left, const void *right)
{
	const struct member *a = left, *b = right;

	return order(a->first, b->first) ?: order(a->second, b->second);
}

/* The pair's value, or NULL if the set does not have it. */
const u64 *set_find(const struct set *set, u64 first, u64 second)
{
	struct member wanted = { first, second, 0 };
	struct member **found = tfind(&wanted, &set->root, compare_members);

	return found ? &(*found)->value : NULL;
}

/* Return false, and change nothing, if the pair is there already. */
bool set_add(struct set *set, u64 first, u64 second, u64 value)
{
	struct member *member;

	if (set_find(set, first, second))
		return false;
	member = need(malloc(sizeof(*member)));
	*member = (struct member){ first, second, value };
	need(tsearch(member, &set->root, compare_members));
	return true;
}

void set_clear(struct set *set)
{
	tdestroy(set->root, free);
	set->root = NULL;
}

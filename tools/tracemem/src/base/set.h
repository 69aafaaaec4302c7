/* SPDX-License-Identifier: GPL-2.0 */
#ifndef TRACEMEM_BASE_SET_H
#define TRACEMEM_BASE_SET_H

#include "base/util.h"

/* Pairs of numbers, each with a value. All zeros is the empty set. */
struct set {
	void	*root;
};

bool set_add(struct set *set, u64 first, u64 second, u64 value);
const u64 *set_find(const struct set *set, u64 first, u64 second);
void set_clear(struct set *set);

#endif

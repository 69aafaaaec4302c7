// SPDX-License-Identifier: GPL-2.0
/*
 * What processes hold.
 */
#include "model/procs.h"

static int compare_holders(const void *left, const void *right)
{
	const struct holder *a = left, *b = right;

	return strcmp(a->instance, b->instance) ?: order(a->pid, b->pid) ?:
	       strcmp(a->file, b->file) ?: order(a->mapped, b->mapped);
}

/* A file that a process has open twice is kept once. */
void procs_sort_holders(struct procs *procs)
{
	size_t kept = 0;

	sort(procs->holders, procs->nr_holders, sizeof(*procs->holders), compare_holders);
	for (size_t i = 0; i < procs->nr_holders; i++) {
		if (!kept || compare_holders(&procs->holders[kept - 1], &procs->holders[i]))
			procs->holders[kept++] = procs->holders[i];
	}
	procs->nr_holders = kept;
}

void procs_free(struct procs *procs)
{
	free(procs->text);
	free(procs->holders);
	free(procs->rings);
}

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
static void sort_holders(struct procs *procs)
{
	size_t kept = 0;

	sort(procs->holders, procs->nr_holders, sizeof(*procs->holders), compare_holders);
	for (size_t i = 0; i < procs->nr_holders; i++) {
		if (!kept || compare_holders(&procs->holders[kept - 1], &procs->holders[i]))
			procs->holders[kept++] = procs->holders[i];
	}
	procs->nr_holders = kept;
}

static int compare_identities(const void *left, const void *right)
{
	const struct owner *a = left, *b = right;

	return order(a->tracer, b->tracer) ?: order(a->pid, b->pid) ?: strcmp(a->name, b->name);
}

static int compare_sizes(const void *left, const void *right)
{
	const struct owner *a = left, *b = right;

	return order(a->tracer, b->tracer) ?: order(b->kb, a->kb) ?: compare_identities(a, b);
}

/* The buffers of one process become one owner. */
static void sort_owners(struct procs *procs)
{
	struct owner *owners = procs->owners;
	size_t kept = 0;

	sort(owners, procs->nr_owners, sizeof(*owners), compare_identities);
	for (size_t i = 0; i < procs->nr_owners; i++) {
		if (!kept || compare_identities(&owners[kept - 1], &owners[i])) {
			owners[kept++] = owners[i];
			continue;
		}
		owners[kept - 1].kb += owners[i].kb;
		owners[kept - 1].count += owners[i].count;
		owners[kept - 1].unsized |= owners[i].unsized;
	}
	procs->nr_owners = kept;
	sort(owners, kept, sizeof(*owners), compare_sizes);
}

void procs_sort(struct procs *procs)
{
	sort_holders(procs);
	sort_owners(procs);
}

/* Only then does "no holder was found" mean that there is none. */
bool procs_all_seen(const struct procs *procs)
{
	return procs->scanned && !procs->hidden && !procs->namespaced && !procs->unlisted;
}

/* "rasdaemon[612] of rasdaemon.service", not yet escaped */
char *holder_label(const struct holder *holder)
{
	return format("%s[%d]%s%s", holder->comm, holder->pid, *holder->service ? " of " : "",
		      holder->service);
}

void procs_free(struct procs *procs)
{
	free(procs->text);
	free(procs->holders);
	free(procs->owners);
}

// SPDX-License-Identifier: GPL-2.0
/*
 * Holdings: which process holds which instance, and whose the other tracers are.
 */
#include "model/holdings.h"

static int compare_holders(const void *left, const void *right)
{
	const struct holder *a = left, *b = right;

	return strcmp(a->instance, b->instance) ?: order(a->pid, b->pid) ?:
	       strcmp(a->file, b->file) ?: order(a->mapped, b->mapped);
}

/* A file that a process has open twice is kept once. */
static void sort_holders(struct holdings *holdings)
{
	size_t kept = 0;

	sort(holdings->holders, holdings->nr_holders, sizeof(*holdings->holders), compare_holders);
	for (size_t i = 0; i < holdings->nr_holders; i++) {
		if (!kept || compare_holders(&holdings->holders[kept - 1], &holdings->holders[i]))
			holdings->holders[kept++] = holdings->holders[i];
	}
	holdings->nr_holders = kept;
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
static void sort_owners(struct holdings *holdings)
{
	struct owner *owners = holdings->owners;
	size_t kept = 0;

	sort(owners, holdings->nr_owners, sizeof(*owners), compare_identities);
	for (size_t i = 0; i < holdings->nr_owners; i++) {
		if (!kept || compare_identities(&owners[kept - 1], &owners[i])) {
			owners[kept++] = owners[i];
			continue;
		}
		owners[kept - 1].kb += owners[i].kb;
		owners[kept - 1].count += owners[i].count;
		owners[kept - 1].unsized |= owners[i].unsized;
	}
	holdings->nr_owners = kept;
	sort(owners, kept, sizeof(*owners), compare_sizes);
}

void holdings_sort(struct holdings *holdings)
{
	sort_holders(holdings);
	sort_owners(holdings);
}

/* Only then does "no holder was found" mean that there is none. */
bool holders_known(const struct holdings *holdings)
{
	return holdings->scanned && !holdings->hidden && !holdings->namespaced &&
	       !holdings->unlisted;
}

/* "rasdaemon[612] of rasdaemon.service", not yet escaped */
char *holder_label(const struct holder *holder)
{
	return format("%s[%d]%s%s", holder->comm, holder->pid, *holder->service ? " of " : "",
		      holder->service);
}

void holdings_free(struct holdings *holdings)
{
	free(holdings->text);
	free(holdings->holders);
	free(holdings->owners);
}

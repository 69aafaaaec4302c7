// SPDX-License-Identifier: GPL-2.0
/*
 * Which part of a walk gives which keys, and what happens when one fails.
 */
#include "parts.h"

/* A check that fails so often in a row, at one place and with no lock busy, has met no change. */
#define MAX_REPEATS	24

/* Without these there is no reading. */
#define CORE		(TS_BIT(BUFFERS) | TS_BIT(SNAPSHOT))

/* These are whole only with the share of the buffers that are not tracing's. */
#define RING_EXTRAS	(TS_BIT(MMAP_PAGES) | TS_BIT(METADATA))
#define RANGES		(TS_BIT(PERSISTENT) | TS_BIT(BACKUP))

/* @keys are lost if it fails. */
struct part {
	u32	keys;
	void	(*run)(struct ts_walk *w);
};

static const struct part openers[] = {
	{ CORE,					ts_open_buffers },
	{ RING_EXTRAS,				ts_open_holders },
	{ TS_BIT(METADATA),			ts_open_descriptors },
	{ RANGES,				ts_open_ranges },
	{ TS_BIT(OTHER_BUFFERS) | RING_EXTRAS,	ts_open_other_buffers },
	{ TS_BIT(GRAPH_STACKS),			ts_open_stacks },
};

/* What comes and goes with an instance. The first is all that their rows need. */
static const struct part of_instances[] = {
	{ CORE | RING_EXTRAS | RANGES,		ts_count_buffers },
	{ TS_BIT(EVENT_STAGING),		ts_count_staging },
	{ TS_BIT(EVENTS) | TS_HISTOGRAM_KEYS,	ts_count_events },
	{ TS_BIT(TRACEFS),			ts_count_inodes },
	{ TS_BIT(PROBES),			ts_count_probes },
	{ TS_BIT(FUNCTION_FILTERS),		ts_count_function_filters },
};

static const struct part the_rest[] = {
	{ TS_BIT(OTHER_BUFFERS) | RING_EXTRAS,	ts_count_other_buffers },
	{ TS_BIT(REMOTE_BUFFERS),		ts_count_remotes },
	{ TS_BIT(FUNCTIONS),			ts_count_functions },
	{ TS_BIT(CMDLINES),			ts_count_cmdlines },
	{ TS_BIT(BLKTRACE),			ts_count_blktrace },
	{ TS_BIT(GRAPH_STACKS),			ts_count_stacks },
	{ TS_BIT(TGID_MAP),			ts_count_tgids },
};

/* The keys that ts_walk_open() has left */
static u32 usable;

static void run_until_sound(struct ts_walk *w, const struct part *part)
{
	const struct ts_usage before = w->usage;
	unsigned int tries = 0, repeats = 0;
	u64 suspect = 0;

	do {
		w->usage = before;
		w->busy = false;
		part->run(w);
		ts_forget_visits(w);
		if (w->err != -EIO)
			return;

		repeats = !w->busy && w->suspect == suspect ? repeats + 1 : 0;
		suspect = w->suspect;
		if (repeats == MAX_REPEATS)
			return;
		w->err = 0;
	} while (ts_wait(w, tries++));
}

static void run_parts(struct ts_walk *w, const struct part *parts, size_t count)
{
	for (const struct part *part = parts; part < parts + count && !w->err; part++) {
		if (!(part->keys & w->keys))
			continue;
		run_until_sound(w, part);
		if ((w->err == -EIO || w->err == -EOPNOTSUPP) && !(part->keys & CORE))
			ts_lose(w, part->keys);
	}
}

/* With event_mutex held throughout, an instance is in all keys or in none. */
static void count_instances(struct ts_walk *w)
{
	bool held = w->keys & TS_HISTOGRAM_KEYS && ts_lock(w, event_mutex);

	/* If that lock is missing, the parts that need it say so. */
	if (w->err == -EOPNOTSUPP)
		w->err = 0;
	run_parts(w, of_instances, w->only_instances ? 1 : ARRAY_SIZE(of_instances));
	if (held)
		ts_unlock(w, event_mutex);
}

/**
 * ts_walk_open - find the symbols and the lists, and check what needs checking only once
 * @w: Needs only its lost(), and receives the keys that are left
 * @machine: What the host knows
 *
 * Return: 0, or an error with its reason in w->why: -EOPNOTSUPP for a name that
 * the kernel lacks, -EIO for a check that failed, or one of the host's.
 */
int ts_walk_open(struct ts_walk *w, const struct ts_machine *machine)
{
	ts_machine = *machine;
	ts_find_symbols();

	/* A stock kernel keeps no record of the pages that it lends to readers. */
	w->keys = TS_ALL_KEYS & ~TS_BIT(READ_PAGES);
	w->cpu = TS_ALL_CPUS;
	w->err = 0;
	run_parts(w, openers, ARRAY_SIZE(openers));
	usable = w->keys;
	return w->err;
}

/**
 * ts_walk - take a reading
 * @w: What is wanted, and receives the result
 *
 * Return: As ts_walk_open().
 */
int ts_walk(struct ts_walk *w)
{
	w->keys &= usable;
	w->usage = (struct ts_usage){};
	w->partial = 0;
	w->err = 0;
	count_instances(w);
	if (!w->only_instances)
		run_parts(w, the_rest, ARRAY_SIZE(the_rest));
	if (w->err)
		return w->err;

	/* To have seen nothing in a part of the kernel is not to know that there is nothing. */
	for (int key = 0; key < TS_NR_KEYS; key++) {
		if (w->partial & (1U << key) && !w->usage.bytes[key]) {
			ts_error(w, -EOPNOTSUPP, "a symbol is missing");
			ts_lose(w, 1U << key);
		}
	}
	w->partial &= w->keys;
	return 0;
}

/* SPDX-License-Identifier: GPL-2.0 */
/*
 * How the structures of a stock kernel add up to the keys of trace_stats/.
 *
 * What the walker learns of the kernel it keeps in static variables, so its host
 * must make one call at a time.
 */
#ifndef TS_WALK_H
#define TS_WALK_H

#include "host.h"

/* Sets of keys are masks of these. */
#define TS_BIT(name)	(1U << TS_KEY(name))
#define TS_ALL_KEYS	((1U << TS_NR_KEYS) - 1)

/* In place of a CPU's number: the whole machine */
#define TS_ALL_CPUS	(-1)

#define TS_NAME_SIZE	512

/**
 * struct ts_machine - where the walks start, and what no type tells
 * @top: The trace array of the top level
 * @task: Any task, which is alive until ts_walk_open() returns
 * @page_size: In bytes
 * @cache_line: The same
 * @nr_cpu_ids: One more than the highest possible CPU
 */
struct ts_machine {
	u64		top;
	u64		task;
	u32		page_size;
	u32		cache_line;
	unsigned int	nr_cpu_ids;
};

struct ts_usage {
	u64	bytes[TS_NR_KEYS];
};

/**
 * struct ts_walk - one reading
 * @keys: The keys that are wanted. Those that cannot be measured are taken out.
 * @cpu: TS_ALL_CPUS, or the CPU whose share is wanted. Only keys that are divided
 *	among the CPUs mean anything then.
 * @only_instances: Leave out what belongs to no instance
 * @context: For the functions that follow, each of which may be NULL
 * @row: Is given each instance, oldest first. The top level has no name. When
 *	@index is 0 again, the walk has started over.
 * @trigger: Is given each event that has a trigger, while events_mem is counted.
 *	If the walk starts over, it is given some twice.
 * @lost: Is told why keys are taken out
 * @usage: Receives the values
 * @partial: Receives the keys that lack a part, for want of a symbol
 * @why: Receives the reason for an error
 */
struct ts_walk {
	u32		keys;
	int		cpu;
	bool		only_instances;
	void		*context;
	void		(*row)(struct ts_walk *w, unsigned int index, const char *name,
			       const struct ts_usage *usage);
	void		(*trigger)(struct ts_walk *w, const char *instance, const char *system,
				   const char *event);
	void		(*lost)(struct ts_walk *w, u32 keys, const char *why);

	struct ts_usage	usage;
	u32		partial;
	char		why[128];

	/* private: the walker's own; see read.h */
	int		err;
	u64		suspect;
	bool		busy;
	u64		*seen;
	u32		nr_seen, seen_size;
	char		names[3][TS_NAME_SIZE];
};

int ts_walk_open(struct ts_walk *w, const struct ts_machine *machine);
int ts_walk(struct ts_walk *w);

#endif /* TS_WALK_H */

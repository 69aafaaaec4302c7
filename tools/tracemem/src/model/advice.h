/* SPDX-License-Identifier: GPL-2.0 */
#ifndef TRACEMEM_ADVICE_H
#define TRACEMEM_ADVICE_H

#include "model/report.h"

/* One thing worth doing. Its strings are printable ASCII or UTF-8. */
struct advice {
	const char		*action;	/* a name for programs */
	const struct instance	*inst;		/* NULL if it concerns none */
	char			*title;
	struct strings		commands;
	int64_t			frees_kb;	/* negative if it costs */
	bool			rough;		/* part of that is slab, by estimate */
	char			*destroys;
	struct strings		blockers;
	struct strings		undo;
	char			*note;
};

/* How far back a recording instance reaches, on the CPU that fills first */
struct history {
	const struct instance	*inst;
	double			bytes_per_second;	/* 0 if unknown */
	double			seconds;
	u64			wanted_size_kb;		/* for buffer_size_kb */
	u64			wanted_cost_kb;		/* of the main buffer, then */
};

/* In the order in which to follow them */
struct steps {
	struct advice	*list;
	size_t		count;
};

/* An instance for which some advice is withheld */
struct kept {
	const struct instance	*inst;
	char			*reason;
};

struct plan {
	struct steps	safe;		/* these cost nobody a recording */
	struct steps	risky;		/* these may destroy what someone wants */
	struct kept	*kept;
	size_t		nr_kept;
	struct history	*history;
	size_t		nr_history;
	struct strings	hints;		/* about memory for which there is no command */
	double		seconds;	/* the history that was costed */
};

void plan_make(const struct report *report, double seconds, struct plan *plan);
void plan_free(struct plan *plan);

#endif

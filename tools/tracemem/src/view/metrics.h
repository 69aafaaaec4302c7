/* SPDX-License-Identifier: GPL-2.0 */
#ifndef TRACEMEM_VIEW_METRICS_H
#define TRACEMEM_VIEW_METRICS_H

#include "model/keys.h"

/* Past so many instances, or owners of one tracer, the smallest share a series. */
#define MAX_SERIES	50

/* All zeros is none. Series of one name and the same labels are summed, but for flags. */
struct metrics {
	struct series {
		const char	*name;		/* after "tracemem_" */
		const char	*help;
		char		*labels;
		u64		value;		/* printed as signed */
	}	*list;
	size_t	count;
};

char *with_label(const char *labels, const char *name, const char *bytes);
void add_label(char **labels, const char *name, const char *bytes);
void metrics_add(struct metrics *metrics, const char *name, const char *help, char *labels,
		 u64 value);
void metrics_add_usage(struct metrics *metrics, const char *name, const char *help,
		       const char *labels, const struct usage *usage);
void metrics_add_largest(struct metrics *metrics, struct metrics *from, const char *others);
void metrics_print(struct metrics *metrics);

#endif

/* SPDX-License-Identifier: GPL-2.0 */
#ifndef CHURN_OPS_H
#define CHURN_OPS_H

#include <stdbool.h>

#define NR_TARGETS	5	/* the top level, then the instances */
#define MAX_OPS		32

/* All that is random about one operation. It never depends on earlier results. */
struct choice {
	int target;
	int cpu;
	unsigned int value;
};

/**
 * struct op - one kind of operation
 * @name: for the report and the command line
 * @weight: its share of the mix
 * @dear: takes seconds on an emulated debug kernel
 * @run: returns whether the kernel accepted it; refusals are normal
 */
struct op {
	const char *name;
	unsigned int weight;
	bool dear;
	bool (*run)(const struct choice *c);
};

/* Ends with an entry that has no name. The working directory must be tracefs. */
extern const struct op ops[MAX_OPS];

void release_all(void);

#endif /* CHURN_OPS_H */

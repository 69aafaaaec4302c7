/* SPDX-License-Identifier: GPL-2.0 */
#ifndef CHURN_OPS_H
#define CHURN_OPS_H

#include <stdbool.h>

#define NR_TARGETS	5	/* the top level, then the instances */
#define MAX_OPS		48
#define EVENT		"events/sched/sched_switch/"
#define PICK(c, ...)	pick(c, (const char *const[]){ __VA_ARGS__, NULL })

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
const char *pick(const struct choice *c, const char *const *values);
bool put(const char *dir, const char *file, const char *value);
bool set(const struct choice *c, const char *file, const char *value);

/* churn-owners.c */
bool op_kprobe(const struct choice *c);
bool op_return_probe(const struct choice *c);
bool op_new_uprobe(const struct choice *c);
bool op_event_probe(const struct choice *c);
bool op_synthetic(const struct choice *c);
bool op_fprobe(const struct choice *c);
bool op_user_event(const struct choice *c);
bool op_histogram_action(const struct choice *c);
bool op_function_filter(const struct choice *c);
bool op_pid_list(const struct choice *c);
bool op_trigger(const struct choice *c);
bool op_perf_uprobe(const struct choice *c);
bool op_bpf_link(const struct choice *c);
bool op_graph(const struct choice *c);
bool op_fork(const struct choice *c);
bool op_tgid(const struct choice *c);
bool op_blktrace(const struct choice *c);

#endif /* CHURN_OPS_H */

/* SPDX-License-Identifier: GPL-2.0 */
#ifndef TRACEMEM_MODEL_PLANNER_H
#define TRACEMEM_MODEL_PLANNER_H

#include "base/text.h"
#include "model/advice.h"

/* A smaller gain is not worth a reader's time. */
#define WORTH_KB	256

enum safety { SAFE, RISKY };

struct planner {
	const struct report	*report;
	const struct instance	*inst;		/* NULL for advice that concerns none */
	struct plan		*plan;
};

/* step.c */
struct advice *begin_step(const struct planner *p, enum safety risk, const char *action,
			  const char *title, int64_t frees_kb);
char *shell_path(const struct planner *p, const char *file);
char *command_on(const struct planner *p, const char *command, const char *file);
char *write_to(const struct planner *p, const char *value, const char *file);
char *write_number(const struct planner *p, u64 value, const char *file);
void add_blockers(struct advice *advice, const char *file);
void keep(const struct planner *p, char *reason);

/* history.c */
u64 cost_kb(const struct planner *p, u64 size_kb);
const struct history *measure_history(const struct planner *p);

/* buffers.c */
bool may_be_held(const struct planner *p);
bool is_abandoned(const struct planner *p);
u64 removal_kb(const struct planner *p);
void advise_remove(const struct planner *p);
void advise_buffers(const struct planner *p, const struct history *wanted);

/* events.c */
void advise_histograms(const struct planner *p);
void advise_probes(const struct planner *p);

#endif

/* SPDX-License-Identifier: GPL-2.0 */
#ifndef TRACEMEM_MODEL_TRACERS_H
#define TRACEMEM_MODEL_TRACERS_H

#include "model/lost.h"

struct tracer_kind {
	const char	*name;		/* in captures, JSON and metrics */
	const char	*label;
	const char	*unit;		/* what an owner has a number of */
	int		key;		/* of trace_stats/ that counts it too, or -1 */
	int		cause;		/* of lost RAM that it is, or -1 */
	const char	*outside;	/* why it is in no sum of tracers, or NULL */
};

extern const struct tracer_kind tracer_kinds[NR_TRACERS];

int tracer_find(const char *name);
bool tracer_sought(const struct holdings *holdings, enum tracer tracer);
bool tracer_in_total(const struct report *report, enum tracer tracer);
u64 tracer_kb(const struct report *report, enum tracer tracer);
u64 ftrace_kb(const struct report *report);
u64 all_tracers_kb(const struct report *report);
bool is_abandoned_blktrace(const struct holdings *holdings, const struct owner *owner);
char *owner_label(const struct holdings *holdings, const struct owner *owner);

#endif

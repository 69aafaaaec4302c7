// SPDX-License-Identifier: GPL-2.0
/*
 * How far back a recording reaches, and what another length would cost.
 */
#include "model/advice/planner.h"

/* The main buffer's memory once buffer_size_kb is @size_kb. */
u64 cost_kb(const struct planner *p, u64 size_kb)
{
	return instance_cpus(p->inst) * buffer_cost_kb(p->report, p->inst, size_kb);
}

/* 0 if the buffer is empty, or its clock does not count time. */
static double fill_rate(const struct stats *stats)
{
	const u64 *value = stats->value;
	u64 usecs = less(value[STAT_NOW_TS], value[STAT_OLDEST_TS]);
	double entries = (double)value[STAT_ENTRIES];

	if (!stats->in_usecs || !usecs || !value[STAT_ENTRIES])
		return 0;
	/* A full buffer in discard mode has turned away the later events of that time. */
	return (double)value[STAT_BYTES] * (entries + (double)value[STAT_DROPPED]) / entries /
	       ((double)usecs / 1e6);
}

const struct history *measure_history(const struct planner *p)
{
	struct history *history = APPEND(p->plan->history, p->plan->nr_history);
	double kb;

	history->inst = p->inst;
	for_each_buffer(buf, p->inst) {
		double rate = fill_rate(&buf->stats), seconds;

		if (rate <= 0)
			continue;
		seconds = (double)buf->size_kb * 1024 / rate;
		if (history->bytes_per_second <= 0 || seconds < history->seconds)
			history->seconds = seconds;
		if (rate > history->bytes_per_second)
			history->bytes_per_second = rate;
	}
	/* Any CPU may become the busy one, so all get its size. */
	kb = history->bytes_per_second * p->plan->seconds / 1024;
	history->wanted_size_kb = kb < (double)UINT32_MAX ? (u64)kb + 1 : UINT32_MAX;
	history->wanted_cost_kb = cost_kb(p, history->wanted_size_kb);
	return history;
}

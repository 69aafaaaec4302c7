// SPDX-License-Identifier: GPL-2.0
/*
 * What tracemem uses of libtracefs 1.8 and does not find in 1.6.
 */
#include "compat.h"
#include "parse.h"

#ifndef HAVE_TRACEFS_1_8
struct tracefs_buffer_stat {
	struct stats stats;
};

struct tracefs_buffer_stat *tracefs_instance_get_stat(struct tracefs_instance *instance, int cpu)
{
	struct tracefs_buffer_stat *tstat = need(malloc(sizeof(*tstat)));
	char *file = format("per_cpu/cpu%d/stats", cpu);
	int len = 0;
	char *text = tracefs_instance_file_read(instance, file, &len);

	if (!text || !parse_clean(text, len) || !parse_stats(text, &tstat->stats)) {
		free(tstat);
		tstat = NULL;
	}
	free(text);
	free(file);
	return tstat;
}

void tracefs_instance_put_stat(struct tracefs_buffer_stat *tstat)
{
	free(tstat);
}

#define COUNTER(name, index)						\
ssize_t tracefs_buffer_stat_##name(struct tracefs_buffer_stat *tstat)	\
{									\
	return (ssize_t)tstat->stats.value[index];			\
}

COUNTER(entries, STAT_ENTRIES)
COUNTER(overrun, STAT_OVERRUN)
COUNTER(commit_overrun, STAT_COMMIT_OVERRUN)
COUNTER(bytes, STAT_BYTES)
COUNTER(dropped_events, STAT_DROPPED)
COUNTER(read_events, STAT_READ)
#endif

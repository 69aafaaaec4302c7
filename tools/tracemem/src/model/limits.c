// SPDX-License-Identifier: GPL-2.0
/*
 * What a report does not know.
 */
#include "model/report.h"

/* What the figures leave out, in at most MAX_LIMITS paragraphs. */
size_t report_limits(const struct report *report, const char *limits[])
{
	bool offline = false, absent = false;
	size_t count = 0;

	for (size_t i = 0; i < report->nr_cpus; i++)
		offline |= !report->cpus[i].online;
	for (int key = 0; key < KNOWN_KEYS; key++)
		absent |= next_key(&report->usage, key) != key;

	if (report->origin == FROM_ESTIMATE) {
		limits[count++] =
			"This kernel has no trace_stats/, so this is an estimate. It cannot see "
			"a snapshot that was asked for, a size that went stale when the sub-"
			"buffer size changed, or any memory but ring buffers, such as histogram "
			"tables. The trace_stats module gives exact figures.";
		if (offline)
			limits[count++] =
				"An offline CPU is counted only where its buffer was written to.";
	} else if (absent) {
		limits[count++] = "Not every use is measured here, so the total is a lower bound.";
	}
	if (report->origin != FROM_ESTIMATE && report->rows_estimated)
		limits[count++] =
			"This kernel has no instance_memory_kb, so each instance is estimated. "
			"What that misses, such as a snapshot, is counted as shared.";
	if (report->procs.hidden)
		limits[count++] =
			"Some processes could not be examined. Run as root to see all that hold "
			"a buffer.";
	return count;
}

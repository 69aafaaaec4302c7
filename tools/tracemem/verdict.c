// SPDX-License-Identifier: GPL-2.0
/*
 * What every view says about its figures: how much, from where, and what not.
 */
#include "commands.h"
#include "table.h"
#include "text.h"

void print_headline(const struct report *report, const struct options *opts)
{
	static const char *const sources[] = {
		[FROM_KERNEL] = "as the kernel counts it",
		[FROM_MODULE] = "as the trace_stats module counts it",
		[FROM_ESTIMATE] = "by an estimate from the size files",
	};
	char *total = size_cell(opts, report->usage.total);

	printf("Tracing holds %s%s, %s.\n", total,
	       opts->unit == UNIT_KB ? " KiB" : opts->unit == UNIT_BYTES ? " bytes" : "",
	       sources[report->origin]);
	free(total);
}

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

/* Bare tables are for scripts, so there the warnings go to standard error. */
void print_limits(const struct report *report, const struct options *opts)
{
	const char *limits[MAX_LIMITS];
	size_t count = report_limits(report, limits);

	for (size_t i = 0; i < count; i++) {
		if (is_bare(opts)) {
			say("%s", limits[i]);
		} else {
			putchar('\n');
			print_wrapped("", limits[i]);
		}
	}
}

enum status check_max(const struct report *report, const struct options *opts)
{
	if (!opts->has_max || report->usage.total * 1024 <= opts->max_bytes)
		return STATUS_OK;
	say("tracing holds %" PRIu64 " KiB, more than the %" PRIu64
	    " KiB of --max; see 'tracemem advise'", report->usage.total, opts->max_bytes / 1024);
	return STATUS_OVER_MAX;
}

// SPDX-License-Identifier: GPL-2.0
/*
 * What every view says about its figures: how much, from where, and what not.
 */
#include "base/text.h"
#include "view/table.h"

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

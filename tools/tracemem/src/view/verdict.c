// SPDX-License-Identifier: GPL-2.0
/*
 * What every view says about its figures: how much, from where, and what not.
 */
#include "model/tracers.h"
#include "view/table.h"

static const char *const sources[] = {
	[FROM_KERNEL] = "as the kernel counts it",
	[FROM_MODULE] = "as the trace_stats module counts it",
	[FROM_ESTIMATE] = "by an estimate from the size files",
};

static char *amount(const struct options *opts, u64 kb, bool partial)
{
	char *size = size_cell(opts, kb);
	char *text = format("%s%s%s", partial ? "at least " : "", size,
			    opts->unit == UNIT_KB ? " KiB" :
			    opts->unit == UNIT_BYTES ? " bytes" : "");

	free(size);
	return text;
}

void print_headline(const struct report *report, const struct options *opts)
{
	char *total = amount(opts, report->usage.total, report_is_partial(report));
	char *line = format("Tracing holds %s, %s.", total, sources[report->origin]);

	print_wrapped("", line);
	free(line);
	free(total);
	if (all_tracers_kb(report) == report->usage.total)
		return;
	total = amount(opts, all_tracers_kb(report), all_tracers_partial(report));
	line = format("With the other tracers, it is %s.", total);
	print_wrapped("", line);
	free(line);
	free(total);
}

void say_source_changed(const struct report *report)
{
	say("%s; going on %s", report->origin == FROM_ESTIMATE ?
	    "the trace_stats module was unloaded" : "trace_stats/ has appeared",
	    sources[report->origin]);
}

/* Bare tables are for scripts, so there the warnings go to standard error. */
void print_limits(const struct report *report, const struct options *opts)
{
	struct strings limits = report_limits(report);

	for (size_t i = 0; i < limits.count; i++) {
		if (is_bare(opts)) {
			say("%s", limits.list[i]);
		} else {
			putchar('\n');
			print_wrapped("", limits.list[i]);
		}
	}
	strings_free(&limits);
}

static bool is_over(const char *who, u64 kb, const char *option, u64 max_bytes)
{
	if (kb * 1024 > max_bytes)
		say("%s %" PRIu64 " KiB, more than the %" PRIu64 " KiB of %s; %s",
		    who, kb, max_bytes / 1024, option, "see 'tracemem advise'");
	return kb * 1024 > max_bytes;
}

enum status check_max(const struct report *report, const struct options *opts)
{
	bool over = opts->has_max &&
		    is_over("tracing holds", report->usage.total, "--max", opts->max_bytes);

	over |= opts->has_max_all && is_over("all tracers hold", all_tracers_kb(report),
					     "--max-all", opts->max_all_bytes);
	return over ? STATUS_OVER_MAX : STATUS_OK;
}

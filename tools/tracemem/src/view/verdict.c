// SPDX-License-Identifier: GPL-2.0
/*
 * What every view says about its figures: how much, from where, and what not.
 */
#include "model/tracers.h"
#include "view/figure.h"

/* A peak is worth a line if it was this much above the total, and a quarter of it. */
#define PEAK_ABOVE_KB	1024

#define MAX_STUCK	10

enum { SOURCE, HELD, PAGES, PEAK, LOWER_BOUND, HOLDERS_KNOWN };

static const struct figure list[] = {
	[SOURCE]	= { NULL, KIND_TEXT, 0, "source", "source_info",
			    "where the figures come from" },
	[HELD]		= { NULL, KIND_KB, 0, NULL, "held_bytes",
			    "memory that ftrace was measured to hold; see tracemem_lower_bound" },
	[PAGES]		= { NULL, KIND_KB, 0, "page_memory_kb", "page_memory_bytes",
			    "the part of ftrace's memory that /proc/meminfo does not show" },
	[PEAK]		= { NULL, KIND_KB, 0, "peak_memory_kb", "peak_bytes",
			    "the most that ftrace has held since boot, or since a reset" },
	[LOWER_BOUND]	= { NULL, KIND_FLAG, 0, "lower_bound", "lower_bound",
			    "1 if some uses are not measured, so that ftrace may hold more" },
	[HOLDERS_KNOWN]	= { NULL, KIND_FLAG, 0, "holders_known", "holders_known",
			    "1 if every process could be examined; else holders are unknown" },
};

static struct value get(int index, const void *thing)
{
	const struct report *report = thing;

	switch (index) {
	case SOURCE:
		return text_value(origin_name(report->origin));
	case HELD:
		return number_value(report->usage.total);
	case PAGES:
		return report->origin == FROM_NOTHING ? NULL_VALUE : number_value(report->page_kb);
	case PEAK:
		return report->peak_kb ? number_value(report->peak_kb) : NULL_VALUE;
	case LOWER_BOUND:
		return number_value(report_is_partial(report));
	default:
		return report->holdings.scanned ? number_value(holders_known(&report->holdings)) :
						  NO_VALUE;
	}
}

static const struct figures figures = FIGURES(list, get);

json_t *begin_json(const struct report *report)
{
	struct strings limits = report_limits(report), unsized = report_unsized(report);
	json_t *root = put_figures(need(json_object()), &figures, report);

	put_usage(put_object(root, "memory_kb"), &report->usage);
	if (report->holdings.scanned) {
		json_t *stuck = put_array(root, "stuck");

		for (size_t i = 0; i < report->holdings.nr_stuck; i++)
			put_who(add_object(stuck), &report->holdings.stuck[i]);
	}
	put_paragraphs(root, "unsized", &unsized);
	put_paragraphs(root, "warnings", &limits);
	strings_free(&unsized);
	strings_free(&limits);
	return root;
}

void add_report_metrics(struct metrics *metrics, const struct report *report)
{
	add_metrics(metrics, "", &figures, report);
	metrics_add_usage(metrics, "memory_bytes", "memory that ftrace holds, by use", "",
			  &report->usage);
}

static const char *const sources[] = {
	[FROM_KERNEL] = "as the kernel counts it",
	[FROM_MODULE] = "as the trace_stats module counts it",
	[FROM_BTF] = "as read from the kernel's own structures",
	[FROM_ESTIMATE] = "by an estimate from the size files",
};

static void print_amount(const struct options *opts, const char *start, bool partial, u64 kb,
			 const char *end)
{
	static const char *const units[] = { "", [UNIT_KB] = " KiB", [UNIT_BYTES] = " bytes" };
	char *size = size_cell(opts, kb);
	char *line = format("%s %s%s%s%s%s.", start, partial ? "at least " : "", size,
			    units[opts->unit], *end ? ", " : "", end);

	print_wrapped("", line);
	free(line);
	free(size);
}

void print_headline(const struct report *report, const struct options *opts)
{
	u64 total = report->usage.total, above = less(report->peak_kb, total);

	print_amount(opts, "Tracing holds", report_is_partial(report), total,
		     sources[report->origin]);
	if (all_tracers_kb(report) != total)
		print_amount(opts, "With the other tracers, it is", all_tracers_partial(report),
			     all_tracers_kb(report), "");
	if (above >= PEAK_ABOVE_KB && above >= total / 4)
		print_amount(opts, "At its peak, tracing held", false, report->peak_kb, "");
}

void say_source_changed(enum origin was, const struct report *report)
{
	const char *cause = "trace_stats/ has appeared";

	if (was == FROM_MODULE)
		cause = "the trace_stats module was unloaded";
	else if (report->origin == FROM_ESTIMATE)
		cause = "the kernel cannot be read just now";
	else if (report->origin == FROM_BTF)
		cause = "the kernel can be read again";
	say("%s; going on %s", cause, sources[report->origin]);
}

static void print_stuck(const struct holdings *holdings, const struct options *opts)
{
	char *names = NULL;

	for (size_t i = 0; i < holdings->nr_stuck && i < MAX_STUCK; i++) {
		char *label = who_label(&holdings->stuck[i]);

		append(&names, ", ", "%s", label);
		free(label);
	}
	if (holdings->nr_stuck > MAX_STUCK)
		append(&names, " ", "and %zu more; --json lists all",
		       holdings->nr_stuck - MAX_STUCK);
	if (names && is_bare(opts))
		say("passed over: %s", names);
	else if (names)
		print_wrapped(" - ", names);
	free(names);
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
	print_stuck(&report->holdings, opts);
}

static bool is_over(const struct report *report, const char *who, u64 kb, const char *option,
		    const struct limit *limit)
{
	u64 bytes = limit->bytes ?: (u64)(limit->percent * (double)report->mem.total * 1024 / 100);
	bool over = limit->given && kb * 1024 > bytes;

	if (over)
		say("%s %" PRIu64 " KiB, more than the %" PRIu64 " KiB of %s; %s",
		    who, kb, bytes / 1024, option, "see 'tracemem advise'");
	return over;
}

enum status check_max(const struct report *report, const struct options *opts)
{
	bool over = is_over(report, "tracing holds", report->usage.total, "--max", &opts->max);

	over |= is_over(report, "all tracers hold", all_tracers_kb(report), "--max-all",
			&opts->max_all);
	return over ? STATUS_OVER_MAX : STATUS_OK;
}

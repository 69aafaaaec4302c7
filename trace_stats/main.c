// SPDX-License-Identifier: GPL-2.0
/*
 * The files of CONFIG_TRACE_STATS, for a kernel that was built without them.
 */
#include <linux/kernel.h>
#include <linux/module.h>

#include "layout.h"
#include "types.h"

static char failure[256];

/**
 * ts_fail - note why a step of loading failed
 * @err: The error to pass on
 * @fmt: The cause, then the remedy
 *
 * The step cannot know whether it costs one key or the whole load, so it is for
 * the caller to print ts_failure().
 *
 * Return: @err
 */
int ts_fail(int err, const char *fmt, ...)
{
	va_list args;

	va_start(args, fmt);
	vscnprintf(failure, sizeof(failure), fmt, args);
	va_end(args);
	return err;
}

/**
 * ts_failure - tell why the last step failed
 *
 * Return: The text that was given to ts_fail().
 */
const char *ts_failure(void)
{
	return failure;
}

/**
 * ts_mismatch - note that the kernel's live data is not as the module expects
 * @what: Which data
 *
 * Return: An error from ts_fail().
 */
int ts_mismatch(const char *what)
{
	return ts_fail(-EOPNOTSUPP, "the self-check failed on %s; " TS_REPORT_THIS, what);
}

static int __init learn_types(void)
{
	int err;

	err = ts_types_open();
	if (err)
		return err;

	err = ts_layout_init() ?: ts_selfcheck() ?: ts_usage_init();
	ts_types_close();
	return err;
}

static int __init learn_kernel(void)
{
	int err;

	err = ts_symbols_open();
	if (err)
		return err;

	err = ts_calls_init() ?: ts_check_access() ?: learn_types();
	ts_symbols_close();
	return err;
}

static int __init trace_stats_init(void)
{
	int err;

	err = ts_check_config() ?: learn_kernel() ?: ts_files_create();
	if (err)
		pr_err("not loading: %s\n", failure);
	else
		ts_log_absent(ts_keys(0));
	return err;
}
module_init(trace_stats_init);

static void __exit trace_stats_exit(void)
{
	ts_files_remove();
}
module_exit(trace_stats_exit);

MODULE_DESCRIPTION("Report the memory that tracing holds, in tracefs");
MODULE_VERSION(TRACE_STATS_VERSION);
MODULE_LICENSE("GPL");

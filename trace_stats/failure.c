// SPDX-License-Identifier: GPL-2.0
/*
 * Why loading failed. The step that fails knows the cause, and main.c prints it.
 */
#include <linux/kernel.h>

#include "trace_stats.h"

static char failure[256];

/**
 * ts_fail - note why a step of loading failed
 * @err: The error to pass on
 * @fmt: The cause, then the remedy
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

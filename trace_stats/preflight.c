// SPDX-License-Identifier: GPL-2.0
/*
 * The reasons not to load that need no knowledge of the kernel's structs.
 */
#include <linux/errno.h>

#include "trace_stats.h"

static const char *missing_option(void)
{
	if (!IS_ENABLED(CONFIG_TRACING))
		return "CONFIG_TRACING";
	if (!IS_ENABLED(CONFIG_KPROBES))
		return "CONFIG_KPROBES";
	if (!IS_ENABLED(CONFIG_KALLSYMS_ALL))
		return "CONFIG_KALLSYMS_ALL";
	if (!IS_BUILTIN(CONFIG_DEBUG_INFO_BTF))
		return "CONFIG_DEBUG_INFO_BTF";
	return NULL;
}

/**
 * ts_check_config - check the options that the kernel was built with
 *
 * Return: 0, or an error from ts_fail().
 */
int ts_check_config(void)
{
	const char *option = missing_option();

	if (IS_ENABLED(CONFIG_TRACE_STATS))
		return ts_fail(-EBUSY,
			       "this kernel has the files already; read trace_stats/ in tracefs without the module");

	if (option)
		return ts_fail(-EOPNOTSUPP,
			       "this kernel was built without %s; use one that has it, or the patch series",
			       option);
	return 0;
}

/**
 * ts_check_access - ask what a file of tracefs asks when it is opened
 *
 * Return: 0, or an error from ts_fail().
 */
int ts_check_access(void)
{
	int err = ts_tracing_check_open();

	/* Which error lockdown gives is up to the security module. */
	if (err == -EPERM || err == -EACCES)
		return ts_fail(-EPERM,
			       "lockdown forbids the use of tracefs; boot without lockdown=confidentiality");

	/* If tracing failed to start, its pointers lead to freed memory. */
	return err ? ts_fail(err, "tracing is disabled; see the earlier kernel messages") : 0;
}

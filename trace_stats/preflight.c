// SPDX-License-Identifier: GPL-2.0
/*
 * The reasons not to load that are known before anything is looked up.
 */
#include <linux/ctype.h>
#include <linux/moduleparam.h>
#include <linux/security.h>
#include <linux/string.h>
#include <linux/utsname.h>

#include "trace_stats.h"

/*
 * BTF tells where a member is, but not what it means or which lock covers it.
 * Read a series' ring_buffer.c and run the tests on it before adding it here.
 */
static const char tested_series[] = "6.1 6.12 7.3";

static bool allow_untested;
module_param(allow_untested, bool, 0444);
MODULE_PARM_DESC(allow_untested, "Load on a kernel series that has not been tested");

/**
 * ts_kernel_is_tested - tell whether the running kernel is of a tested series
 *
 * Return: true if its release starts with one of tested_series.
 */
bool ts_kernel_is_tested(void)
{
	const char *release = init_utsname()->release;
	const char *series = tested_series;

	while (*series) {
		size_t len = strcspn(series, " ");

		if (!strncmp(release, series, len) && !isdigit(release[len]))
			return true;
		series = skip_spaces(series + len);
	}
	return false;
}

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
 * ts_preflight - check the kernel's state, configuration and series
 *
 * Return: 0, or an error from ts_fail().
 */
int ts_preflight(void)
{
	const char *option = missing_option();

	if (security_locked_down(LOCKDOWN_TRACEFS))
		return ts_fail(-EPERM,
			       "lockdown forbids the use of tracefs; boot without lockdown=confidentiality");

	if (IS_ENABLED(CONFIG_TRACE_STATS))
		return ts_fail(-EBUSY,
			       "this kernel has the files already; read trace_stats/ in tracefs without the module");

	if (option)
		return ts_fail(-EOPNOTSUPP,
			       "this kernel was built without %s; use one that has it, or the patch series",
			       option);

	if (!ts_kernel_is_tested() && !allow_untested)
		return ts_fail(-EOPNOTSUPP,
			       "Linux %s is not of a tested series (%s); load with allow_untested=1 to try it",
			       init_utsname()->release, tested_series);
	return 0;
}

// SPDX-License-Identifier: GPL-2.0
/*
 * The key table and formatter of the patch series, compiled as they are.
 */
#include "../kernel/trace/trace_memory_format.c"

#include "trace_stats.h"

/**
 * ts_log_absent - name the keys that are not measured, in one line
 * @keys: Those that are
 */
void ts_log_absent(unsigned long keys)
{
	unsigned long absent = trace_mem_keys(0) & ~keys;
	char names[512] = "";
	int key, len = 0;

	for_each_key(key, absent)
		len += scnprintf(names + len, sizeof(names) - len, " %.*s",
				 key_table[key].len, key_table[key].label);
	pr_info("absent without the patch series:%s\n", names);
}

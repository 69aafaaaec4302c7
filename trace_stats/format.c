// SPDX-License-Identifier: GPL-2.0
/*
 * The key table and formatter of the patch series, compiled as they are.
 */
#include "../kernel/trace/trace_memory_format.c"

/* The kernel does not export this one. */
void seq_put_decimal_ull_width(struct seq_file *m, const char *delimiter,
			       unsigned long long num, unsigned int width)
{
	seq_printf(m, "%s%*llu", delimiter, width, num);
}

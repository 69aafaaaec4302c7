// SPDX-License-Identifier: GPL-2.0
/*
 * In place of memory.c and types.c, where libbpf was not found.
 */
#include <errno.h>

#include "read/kernel/kernel.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"
/* NOLINTBEGIN(misc-unused-parameters) */

const char *kernel_open(const char *root)
{
	return "This tracemem was built without libbpf; exact figures take one that has it, or "
	       "the trace_stats module.";
}

bool kernel_read(void *to, u64 from, size_t size)
{
	return false;
}

void kernel_forget(void)
{
}

int kernel_reader_fd(void)
{
	return -1;
}

u64 kernel_task(void)
{
	return 0;
}

int kernel_member(const char *type, const char *name, struct ts_member *member)
{
	return -ENOENT;
}

int kernel_constant(const char *name, uint32_t *value)
{
	return -ENOENT;
}

bool kernel_has_function(const char *name)
{
	return false;
}

/* NOLINTEND(misc-unused-parameters) */

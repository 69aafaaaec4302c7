// SPDX-License-Identifier: GPL-2.0
/*
 * Following a few pointers, and the way from a descriptor to its object.
 */
#include "read/kernel/kernel.h"

static u64 read_number(u64 address, size_t size)
{
	union { uint8_t byte; uint16_t half; uint32_t word; u64 whole; } as = { .whole = 0 };

	if (size > sizeof(as) || !kernel_read(&as, address, size))
		return 0;
	if (size < sizeof(as.word))
		return size == sizeof(as.byte) ? as.byte : as.half;
	return size == sizeof(as.word) ? as.word : as.whole;
}

u64 kernel_get(u64 object, const char *type, const char *name)
{
	struct ts_member member;

	if (!object || kernel_member(type, name, &member) || member.kind == TS_OTHER)
		return 0;
	return read_number(object + member.offset, member.size);
}

/* The kernel's pointers may be wider than ours. */
u64 kernel_pointer(u64 array, u64 index)
{
	static struct ts_member next;

	if (!next.size && kernel_member("list_head", "next", &next))
		return 0;
	return array ? read_number(array + index * next.size, next.size) : 0;
}

u64 kernel_file(int fd)
{
	u64 files, table;

	kernel_forget();
	files = kernel_get(kernel_task(), "task_struct", "files");
	table = kernel_get(files, "files_struct", "fdt");
	return fd < 0 ? 0 : kernel_pointer(kernel_get(table, "fdtable", "fd"), fd);
}

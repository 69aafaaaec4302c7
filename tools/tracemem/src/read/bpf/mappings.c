// SPDX-License-Identifier: GPL-2.0
/*
 * Which map a process has mapped. /proc gives them all one name and one inode. But
 * that inode has a tree of all its mappings, each with its process and its file.
 */
#include <unistd.h>

#include "read/bpf/objects.h"
#include "read/kernel/kernel.h"

/* The tree may change under us, and then lead in a circle. */
#define MAX_NODES	(1 << 20)

static void see_area(u64 area, u64 map_ops, const struct set *places, struct mapped *list)
{
	u64 file = kernel_get(area, "vm_area_struct", "vm_file");
	const u64 *place;
	u64 task, map;

	if (kernel_get(file, "file", "f_op") != map_ops)
		return;
	task = kernel_get(kernel_get(area, "vm_area_struct", "vm_mm"), "mm_struct", "owner");
	place = set_find(places, kernel_get(task, "task_struct", "tgid"),
			 kernel_get(area, "vm_area_struct", "vm_start"));
	map = kernel_get(file, "file", "private_data");
	if (place)
		list[*place].key = MAP_KEY(kernel_get(map, "bpf_map", "id"));
}

static void walk(u64 file, const struct set *places, struct mapped *list)
{
	u64 space = kernel_get(file, "file", "f_mapping"), ops = kernel_get(file, "file", "f_op");
	struct ts_member tree, link;
	u64 *nodes = NULL;
	size_t count = 0;

	if (!space || !ops || kernel_member("address_space", "i_mmap", &tree) ||
	    kernel_member("vm_area_struct", "shared", &link))
		return;
	*APPEND(nodes, count) = kernel_pointer(space + tree.offset, 0);
	for (size_t next = 0; next < count && next < MAX_NODES; next++) {
		u64 node = nodes[next];

		if (!node)
			continue;
		see_area(node - link.offset, ops, places, list);
		*APPEND(nodes, count) = kernel_get(node, "rb_node", "rb_left");
		*APPEND(nodes, count) = kernel_get(node, "rb_node", "rb_right");
	}
	free(nodes);
}

/* Give each of @list its key, if the kernel can be read. */
void mappings_identify(const struct scan *scan, u64 some_map, struct mapped *list, size_t count)
{
	int fd = kernel_open(scan->sys->root) ? -1 : object_open(some_map);
	struct set places = {};

	if (fd < 0)
		return;
	for (size_t i = 0; i < count; i++)
		set_add(&places, list[i].who.pid, list[i].start, i);
	walk(kernel_file(fd), &places, list);
	set_clear(&places);
	close(fd);
}

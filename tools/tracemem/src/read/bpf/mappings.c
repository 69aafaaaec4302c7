// SPDX-License-Identifier: GPL-2.0
/*
 * Which map a process has mapped. /proc gives them all one name and one inode. But
 * that inode has a tree of all its mappings, each with its process and its file.
 */
#include <unistd.h>

#include "read/bpf/objects.h"
#include "read/kernel/kernel.h"

/* A tree or a list may change under us, and then lead in a circle. */
#define MAX_NODES	(1 << 20)

/* The pid of each process, by the address of its memory. */
static struct set list_processes(void)
{
	u64 first = kernel_get(kernel_task(), "task_struct", "group_leader"), task = first;
	struct ts_member link;
	struct set pids = {};

	if (kernel_member("task_struct", "tasks", &link))
		return pids;
	for (size_t count = 0; task && count < MAX_NODES && (!count || task != first); count++) {
		set_add(&pids, kernel_get(task, "task_struct", "mm"), 0,
			kernel_get(task, "task_struct", "tgid"));
		task = less(kernel_pointer(task + link.offset, 0), link.offset);
	}
	return pids;
}

struct search {
	struct mapped	*list;
	struct set	places;		/* in @list, by pid and start */
	struct set	pids;
};

static void see_area(u64 area, u64 map_ops, const struct search *search)
{
	u64 file = kernel_get(area, "vm_area_struct", "vm_file"), map;
	const u64 *pid, *place;

	if (kernel_get(file, "file", "f_op") != map_ops)
		return;
	pid = set_find(&search->pids, kernel_get(area, "vm_area_struct", "vm_mm"), 0);
	if (!pid)
		return;
	place = set_find(&search->places, *pid, kernel_get(area, "vm_area_struct", "vm_start"));
	map = kernel_get(file, "file", "private_data");
	if (place)
		search->list[*place].key = MAP_KEY(kernel_get(map, "bpf_map", "id"));
}

static void walk(u64 file, const struct search *search)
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
		see_area(node - link.offset, ops, search);
		*APPEND(nodes, count) = kernel_get(node, "rb_node", "rb_left");
		*APPEND(nodes, count) = kernel_get(node, "rb_node", "rb_right");
	}
	free(nodes);
}

/* Give each of @list its key, if the kernel can be read. */
void mappings_identify(const struct scan *scan, u64 some_map, struct mapped *list, size_t count)
{
	int fd = kernel_open(scan->sys->root) ? -1 : object_open(some_map);
	struct search search = { .list = list };
	u64 file;

	if (fd < 0)
		return;
	for (size_t i = 0; i < count; i++)
		set_add(&search.places, list[i].who.pid, list[i].start, i);
	file = kernel_file(fd);
	search.pids = list_processes();
	walk(file, &search);
	set_clear(&search.pids);
	set_clear(&search.places);
	close(fd);
}

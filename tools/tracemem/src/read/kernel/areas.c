// SPDX-License-Identifier: GPL-2.0
/*
 * Which perf event or BPF map a process has mapped. /proc gives them all one name and
 * one inode. But that inode has a tree of all its mappings, each with its process and file.
 */
#include "base/set.h"
#include "read/kernel/kernel.h"

/* A tree or a list may change under us, and then lead in a circle. */
#define MAX_NODES	(1 << 20)

/* The private data of each mapped file, by pid and start */
static struct set objects;
static bool listed;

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

static void see_area(u64 area, const struct set *pids)
{
	const u64 *pid = set_find(pids, kernel_get(area, "vm_area_struct", "vm_mm"), 0);
	u64 file = kernel_get(area, "vm_area_struct", "vm_file");

	if (pid)
		set_add(&objects, *pid, kernel_get(area, "vm_area_struct", "vm_start"),
			kernel_get(file, "file", "private_data"));
}

static void walk(u64 space, const struct set *pids)
{
	struct ts_member tree, link;
	u64 *nodes = NULL;
	size_t count = 0;

	if (!space || kernel_member("address_space", "i_mmap", &tree) ||
	    kernel_member("vm_area_struct", "shared", &link))
		return;
	*APPEND(nodes, count) = kernel_pointer(space + tree.offset, 0);
	for (size_t next = 0; next < count && next < MAX_NODES; next++) {
		u64 node = nodes[next];

		if (!node)
			continue;
		see_area(node - link.offset, pids);
		*APPEND(nodes, count) = kernel_get(node, "rb_node", "rb_left");
		*APPEND(nodes, count) = kernel_get(node, "rb_node", "rb_right");
	}
	free(nodes);
}

static void list_areas(void)
{
	/* Our own BPF program is a file of that inode too. */
	u64 space = kernel_get(kernel_file(kernel_reader_fd()), "file", "f_mapping");
	struct set pids = list_processes();

	walk(space, &pids);
	set_clear(&pids);
}

u64 kernel_mapped(int pid, u64 start)
{
	const u64 *object;

	if (!listed)
		list_areas();
	listed = true;
	object = set_find(&objects, pid, start);
	return object ? *object : 0;
}

void kernel_forget_mapped(void)
{
	set_clear(&objects);
	listed = false;
}

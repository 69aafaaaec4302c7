// SPDX-License-Identifier: GPL-2.0
/*
 * What the finders share: facts about a process and the kernel, each read once.
 */
#include "read/finder.h"

/* That of its main thread, which keeps its name when it has ended. */
const char *process_comm(struct process *process)
{
	char path[32];
	size_t len = 0;

	if (process->comm)
		return process->comm;
	snprintf(path, sizeof(path), "%d/comm", process->pid);
	process->comm = read_all(process->scan->proc, path, &len) ?: copy("");
	if (len && process->comm[len - 1] == '\n')
		process->comm[len - 1] = '\0';
	return process->comm;
}

/* The innermost unit on the path of its cgroup, unless that is a login's or an app's scope. */
const char *process_service(struct process *process)
{
	const char *service = "";
	char *text, *rest;

	if (process->service)
		return process->service;
	text = read_all(process->dir, "cgroup", NULL);
	for (rest = text; rest;) {
		const char *part = strsep(&rest, "/\n");

		if (ends_with(part, ".service"))
			service = part;
		else if (ends_with(part, ".scope"))
			service = "";
	}
	process->service = copy(service);
	free(text);
	return process->service;
}

/* NULL without root. The kernel looks up a symbol for each line, so it is read only once. */
const char *scan_vmallocinfo(struct scan *scan)
{
	if (!scan->vmallocinfo_read)
		scan->vmallocinfo = read_all(scan->proc, "vmallocinfo", NULL);
	scan->vmallocinfo_read = true;
	return scan->vmallocinfo;
}

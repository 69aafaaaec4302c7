// SPDX-License-Identifier: GPL-2.0
/*
 * What the finders share: facts about a process, and the lines that they write.
 */
#include <unistd.h>

#include "base/text.h"
#include "base/words.h"
#include "model/tracers.h"
#include "read/process.h"

static void put_name(FILE *out, const char *name)
{
	char *text = text_octal(name, "/_-.:@");

	fprintf(out, " \"%s\"", text);
	free(text);
}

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
static const char *process_service(struct process *process)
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

void put_holder(struct process *process, const char *kind, const char *instance, const char *file)
{
	FILE *out = process->scan->out;

	fprintf(out, "%s %d", kind, process->pid);
	put_name(out, process_comm(process));
	put_name(out, instance);
	put_name(out, file);
	put_name(out, process_service(process));
	fputc('\n', out);
}

void put_owner(struct scan *scan, enum tracer tracer, int pid, const char *comm, u64 kb,
	       const char *name)
{
	fprintf(scan->out, "%s %d", tracer_kinds[tracer].name, pid);
	put_name(scan->out, comm);
	if (kb == UNSIZED)
		fputs(" -", scan->out);
	else
		fprintf(scan->out, " %" PRIu64, kb);
	if (*name)
		put_name(scan->out, name);
	fputc('\n', scan->out);
}

/* NULL without root. The kernel looks up a symbol for each line, so it is read only once. */
const char *scan_vmallocinfo(struct scan *scan)
{
	if (!scan->vmallocinfo_read)
		scan->vmallocinfo = read_all(scan->proc, "vmallocinfo", NULL);
	scan->vmallocinfo_read = true;
	return scan->vmallocinfo;
}

bool read_link(int dir, const char *name, char *target, size_t size)
{
	ssize_t len = readlinkat(dir, name, target, size - 1);

	if (len >= 0)
		target[len] = '\0';
	return len >= 0;
}

DIR *open_dir(int parent, const char *name)
{
	int fd = openat(parent, name, O_RDONLY | O_DIRECTORY | O_CLOEXEC);

	return fd < 0 ? NULL : need(fdopendir(fd));
}

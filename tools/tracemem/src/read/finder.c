// SPDX-License-Identifier: GPL-2.0
/*
 * What the finders share: facts about a process and the kernel, each read once.
 */
#include "read/finder.h"

#define HEX		"0123456789abcdef"
#define UID_DIGITS	32
#define ID_DIGITS	64

static const char *kept(struct scan *scan, char *string)
{
	strings_add(&scan->strings, string);
	return string;
}

char *process_read(const struct process *process, const char *file)
{
	return MAY_BLOCK(read_all(process->dir, file, NULL));
}

/* That of its main thread, which keeps its name when it has ended. This never blocks. */
const char *comm_of(struct scan *scan, int pid)
{
	char path[32], *comm;
	size_t len = 0;

	snprintf(path, sizeof(path), "%d/comm", pid);
	comm = read_all(scan->proc, path, &len) ?: copy("");
	if (len && comm[len - 1] == '\n')
		comm[len - 1] = '\0';
	return kept(scan, comm);
}

const char *process_comm(struct process *process)
{
	if (!process->who.comm)
		process->who.comm = comm_of(process->scan, process->pid);
	return process->who.comm;
}

/* "podUID", or "kubepods-burstable-podUID.slice" with _ for -. A static pod's has no dashes. */
static char *cut_pod(char *part)
{
	char *uid = strstr(part, "-pod") ? strstr(part, "-pod") + 1 : part;
	size_t len = after(uid, "pod") ? strspn(uid += strlen("pod"), HEX "-_") : 0;

	if (len < UID_DIGITS || (uid[len] && uid[len] != '.'))
		return NULL;
	uid[len] = '\0';
	for (char *mark = uid; (mark = strchr(mark, '_'));)
		*mark = '-';
	return uid;
}

/* "ID", or "RUNTIME-ID.scope" */
static char *cut_container(char *part)
{
	char *id = strrchr(part, '-') ? strrchr(part, '-') + 1 : part;

	if (strspn(id, HEX) != ID_DIGITS)
		return NULL;
	id[ID_DIGITS] = '\0';
	return id;
}

/* The innermost of each kind counts. A scope is a login's, an app's or a container's. */
void parse_cgroup(char *text, struct who *who)
{
	who->service = "";
	who->pod = "";
	who->container = "";
	while (text) {
		char *part = strsep(&text, "/\n");

		if (ends_with(part, ".service")) {
			who->service = part;
			continue;
		}
		if (ends_with(part, ".scope"))
			who->service = "";
		/* containerd may join them: "POD.slice:cri-containerd:ID". */
		for (char *piece; (piece = strsep(&part, ":"));) {
			who->pod = cut_pod(piece) ?: who->pod;
			who->container = cut_container(piece) ?: who->container;
		}
	}
	/* That would be the runtime's. */
	if (*who->pod)
		who->service = "";
}

/* Its strings last as long as the scan. */
struct who process_who(struct process *process)
{
	if (!process->who.pid) {
		char *text = process_read(process, "cgroup");

		kept(process->scan, text);
		parse_cgroup(text, &process->who);
		process_comm(process);
		process->who.pid = process->pid;
	}
	return process->who;
}

/* NULL without root. The kernel looks up a symbol for each line, so it is read only once. */
const char *scan_vmallocinfo(struct scan *scan)
{
	if (!scan->vmallocinfo_read)
		scan->vmallocinfo = read_all(scan->proc, "vmallocinfo", NULL);
	scan->vmallocinfo_read = true;
	return scan->vmallocinfo;
}

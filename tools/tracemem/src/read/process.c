// SPDX-License-Identifier: GPL-2.0
/*
 * The lines that a scan writes about one process.
 */
#include "base/text.h"
#include "read/scan.h"

void scan_put_name(FILE *out, const char *name)
{
	char *text = text_octal(name, "/_-.:");

	fprintf(out, " \"%s\"", text);
	free(text);
}

void scan_begin_line(struct process *process, const char *kind)
{
	if (!process->comm) {
		size_t len = 0;

		process->comm = read_all(process->dir, "comm", &len) ?: copy("");
		if (len && process->comm[len - 1] == '\n')
			process->comm[len - 1] = '\0';
	}
	fprintf(process->out, "%s %d", kind, process->pid);
	scan_put_name(process->out, process->comm);
}

/* SPDX-License-Identifier: GPL-2.0 */
#ifndef TRACEMEM_READ_READ_H
#define TRACEMEM_READ_READ_H

#include "model/lost.h"
#include "read/source.h"

/* What to read besides the memory figures, which alone never wait for a resize. */
#define READ_DETAILS	1U	/* sizes, counters, state and holders */
#define READ_CPUS	2U	/* memory by CPU */
#define READ_PROCESSES	4U	/* the memory of processes, perf and BPF */

void report_read(struct source *src, unsigned int what, struct report *report);
void meminfo_read(struct source *src, struct meminfo *mem);

/* The parts of report_read() */
bool instance_read(struct source *src, const struct report *report, unsigned int what,
		   struct instance *inst);
void procs_read(struct source *src, unsigned int what, struct procs *procs);
bool procs_parse(char *text, struct procs *procs);

#endif

/* SPDX-License-Identifier: GPL-2.0 */
#ifndef TRACEMEM_READ_READ_H
#define TRACEMEM_READ_READ_H

#include "model/lost.h"
#include "read/source.h"

/* What to read besides the memory figures, which alone never wait for a resize. */
#define READ_DETAILS	1U	/* sizes, counters, state and holders */
#define READ_CPUS	2U	/* memory by CPU */
#define READ_TRACERS	4U	/* the tracers besides ftrace */
#define READ_PSS	8U	/* the memory of processes */
#define READ_ADVICE	16U	/* all triggers and probes, and what an instance pins */

void report_read(struct source *src, unsigned int what, struct report *report);
void meminfo_read(struct source *src, struct meminfo *mem);

/* The parts of report_read() */
bool instance_read(struct source *src, const struct report *report, unsigned int what,
		   struct instance *inst);
void events_read(struct source *src, struct tracefs_instance *handle, const struct report *report,
		 unsigned int what, struct instance *inst);
void probes_read(struct source *src, struct tracefs_instance *top, struct report *report);
void event_files_read(struct source *src, struct tracefs_instance *top, struct report *report);
bool events_are_pinned(struct source *src);
void procs_read(struct source *src, unsigned int what, struct procs *procs);
bool procs_parse(char *text, struct procs *procs);

#endif

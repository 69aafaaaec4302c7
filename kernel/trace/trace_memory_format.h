/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _TRACE_MEMORY_FORMAT_H
#define _TRACE_MEMORY_FORMAT_H

#include <linux/bits.h>
#include <linux/types.h>

struct seq_file;

/* In the order of printing. No byte may be counted under two keys. */
enum trace_mem_key {
	TRACE_MEM_BUFFERS,
	TRACE_MEM_SNAPSHOT,
	TRACE_MEM_OTHER_BUFFERS,
	TRACE_MEM_REMOTE_BUFFERS,
	TRACE_MEM_READ_PAGES,
	TRACE_MEM_MMAP_PAGES,
	TRACE_MEM_EVENT_STAGING,
	TRACE_MEM_FUNCTIONS,
	TRACE_MEM_HISTOGRAMS,
	TRACE_MEM_CMDLINES,
	TRACE_MEM_METADATA,
	TRACE_MEM_PERSISTENT,
	TRACE_MEM_BACKUP,
	TRACE_MEM_BLKTRACE,
	TRACE_MEM_HISTOGRAM_ELEMENTS,
	TRACE_MEM_EVENTS,
	TRACE_MEM_TRACEFS,
	TRACE_MEM_PROBES,
	TRACE_MEM_FUNCTION_FILTERS,
	TRACE_MEM_GRAPH_STACKS,
	TRACE_MEM_TGID_MAP,
	TRACE_MEM_NR_KEYS
};

/* The properties of a key */
#define TRACE_MEM_F_CPU		BIT(0)	/* is divided among the CPUs */
#define TRACE_MEM_F_PAGES	BIT(1)	/* is in no field of /proc/meminfo */
#define TRACE_MEM_F_INSTANCE	BIT(2)	/* is divided among the instances */

struct trace_mem_usage {
	u64	bytes[TRACE_MEM_NR_KEYS];
};

unsigned long trace_mem_keys(unsigned int flags);
void trace_mem_print_list(struct seq_file *m, unsigned long keys,
			  const struct trace_mem_usage *usage);
void trace_mem_print_sum(struct seq_file *m, unsigned long keys,
			 const struct trace_mem_usage *usage);
void trace_mem_print_header(struct seq_file *m, unsigned long keys);
void trace_mem_print_row(struct seq_file *m, unsigned long keys,
			 const struct trace_mem_usage *usage, const char *name);

#endif /* _TRACE_MEMORY_FORMAT_H */

/* SPDX-License-Identifier: GPL-2.0 */
#ifndef TRACEMEM_SCAN_H
#define TRACEMEM_SCAN_H

#include <sys/types.h>

#include "read/source.h"

/* What to look for */
#define SCAN_HOLDERS	1U
#define SCAN_MEMORY	2U

/* The process that is being examined */
struct process {
	FILE	*out;		/* receives the lines that procs.c describes */
	int	pid;
	int	dir;		/* /proc/PID */
	char	*comm;		/* read when first needed */
	char	*mountinfo;	/* likewise */
	u64	*events;	/* the ids of its perf events */
	size_t	nr_events;
};

/* A line of /proc/PID/maps */
struct mapping {
	u64	start, end, offset;
	dev_t	dev;
	char	*path;
};

/* The perf and BPF buffers that have been reported */
struct rings {
	struct perf_ring {
		u64	frame;	/* of its first page; 0 if unknown */
		u64	event;	/* 0 if unknown */
		u64	bytes;
		bool	aux;
	}	*perf;
	size_t	nr_perf;
	u64	*bpf;		/* map ids */
	size_t	nr_bpf;
	u64	page_size;
	bool	our_pids;	/* /proc has the numbers that system calls take */
};

char *scan_processes(const struct source *src, unsigned int what);
void scan_put_name(FILE *out, const char *name);
void scan_begin_line(struct process *process, const char *kind);

void rings_see_perf_fd(const struct rings *rings, struct process *process, int fd);
void rings_see_perf_mapping(struct rings *rings, struct process *process,
			    const struct mapping *map);
void rings_see_bpf_fd(struct rings *rings, struct process *process, int fd);
void rings_finish(struct rings *rings, FILE *out);

#endif

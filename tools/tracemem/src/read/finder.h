/* SPDX-License-Identifier: GPL-2.0 */
#ifndef TRACEMEM_READ_FINDER_H
#define TRACEMEM_READ_FINDER_H

#include "model/holdings.h"
#include "read/sysroot.h"

/* One pass over /proc */
struct scan {
	const struct sysroot	*sys;
	unsigned int		what;
	FILE			*out;		/* receives the lines that holdings.c describes */
	int			proc;		/* the directory, or -1 */
	bool			our_pids;	/* it has the numbers that system calls take */
	dev_t			tracefs;	/* every mount of it has this device */
	char			*vmallocinfo;
	bool			vmallocinfo_read;
};

/* The process that is being examined */
struct process {
	struct scan	*scan;
	int		pid;		/* 0 for what no process has */
	int		tid;		/* of a thread that is alive */
	int		dir;		/* /proc/TID */
	char		*comm;		/* read when first needed */
	char		*service;	/* likewise */
	char		*mountinfo;	/* likewise */
};

/* An entry of /proc/PID/fd */
struct descriptor {
	int		number;
	const char	*target;
	dev_t		dev;		/* 0 unless it is a file with a path */
};

/* A line of /proc/PID/maps */
struct mapping {
	u64	start, end, offset;
	dev_t	dev;
	char	*path;
};

/*
 * How one tracer is found. A scan calls begin(); then for each process see_fd(),
 * see_mapping() and leave(); and last finish(). Any may be NULL.
 */
struct finder {
	void	(*begin)(struct scan *scan);
	void	(*see_fd)(struct process *process, const struct descriptor *fd);
	void	(*see_mapping)(struct process *process, const struct mapping *map);
	void	(*leave)(void);
	void	(*finish)(struct scan *scan);
};

extern const struct finder ftrace_finder, perf_finder, bpf_finder, blktrace_finder, lttng_finder;

#define UNSIZED	UINT64_MAX

const char *process_comm(struct process *process);
const char *process_service(struct process *process);
const char *scan_vmallocinfo(struct scan *scan);

/* holdings.c */
void put_holder(struct process *process, const char *kind, const char *instance, const char *file);
void put_owner(struct scan *scan, enum tracer tracer, int pid, const char *comm, u64 kb,
	       const char *name);

#endif

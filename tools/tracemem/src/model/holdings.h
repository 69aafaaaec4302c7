/* SPDX-License-Identifier: GPL-2.0 */
#ifndef TRACEMEM_MODEL_HOLDINGS_H
#define TRACEMEM_MODEL_HOLDINGS_H

#include "base/util.h"

/* A process that has a tracefs file open or mapped */
struct holder {
	const char	*instance;
	const char	*file;		/* below the instance's directory */
	const char	*comm;
	const char	*service;	/* its systemd unit, or "" */
	int		pid;
	bool		mapped;
};

/* The tracers besides ftrace; tracers.c has a row for each. */
enum tracer {
	TRACER_PERF,
	TRACER_BPF,
	TRACER_BPF_MAPS,
	TRACER_BLKTRACE,
	TRACER_LTTNG,
	NR_TRACERS
};

/* What one process has of one such tracer. What several share is under the first. */
struct owner {
	enum tracer	tracer;
	int		pid;		/* 0 if no process was seen to have it */
	const char	*comm;
	const char	*name;		/* a disk or a session, or "" */
	u64		kb;
	size_t		count;		/* of buffers, maps, disks or sessions */
	bool		unsized;	/* it is there, and @kb is too little */
};

struct holdings {
	char		*text;		/* what the strings point into */
	struct holder	*holders;	/* by instance, pid and file */
	size_t		nr_holders;
	struct owner	*owners;	/* by tracer, and then the largest first */
	size_t		nr_owners;
	u64		hidden;		/* processes that could not be examined */
	u64		pss_kb;
	u64		perf_vmalloc_kb; /* the part of perf that VmallocUsed has */
	bool		has_pss;
	bool		vmap_stacks;	/* VmallocUsed includes KernelStack */
	bool		averaged;	/* block traces differ in size; each has the mean */
	bool		namespaced;	/* /proc has only a PID namespace's processes */
	bool		unlisted;	/* there was no list of processes at all */
	bool		scanned;	/* they were looked for, if in vain */
};

/* NOLINTBEGIN(bugprone-macro-parentheses): the argument is being declared. */
#define for_each_owner(each, holdings) \
	for (const struct owner *each = (holdings)->owners; \
	     (each) && (each) < (holdings)->owners + (holdings)->nr_owners; (each)++)
/* NOLINTEND(bugprone-macro-parentheses) */

void holdings_sort(struct holdings *holdings);
bool holders_known(const struct holdings *holdings);
char *holder_label(const struct holder *holder);
void holdings_free(struct holdings *holdings);

#endif

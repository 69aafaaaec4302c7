/* SPDX-License-Identifier: GPL-2.0 */
#ifndef TRACEMEM_PROCS_H
#define TRACEMEM_PROCS_H

#include "base/util.h"

/* A process that has a tracefs file open or mapped */
struct holder {
	const char	*instance;
	const char	*file;		/* below the instance's directory */
	const char	*comm;
	int		pid;
	bool		mapped;
};

/* A ring buffer of perf or BPF, under the first process that has it */
struct ring {
	const char	*comm;
	int		pid;		/* 0 if no process has it */
	bool		bpf;
	u64		kb;
};

struct procs {
	char		*text;		/* what the strings point into */
	struct holder	*holders;	/* by instance, pid and file */
	size_t		nr_holders;
	struct ring	*rings;
	size_t		nr_rings;
	u64		hidden;		/* processes that could not be examined */
	u64		pss_kb;
	bool		has_pss;
	bool		vmap_stacks;	/* VmallocUsed includes KernelStack */
	bool		scanned;
};

void procs_sort_holders(struct procs *procs);
void procs_free(struct procs *procs);

#endif

/* SPDX-License-Identifier: GPL-2.0 */
#ifndef TRACEMEM_PROCS_H
#define TRACEMEM_PROCS_H

#include "source.h"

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

/* What to look for */
#define SCAN_HOLDERS	1U
#define SCAN_MEMORY	2U

void procs_read(struct source *src, unsigned int what, struct procs *procs);
bool procs_parse(char *text, struct procs *procs);
void procs_free(struct procs *procs);

#endif

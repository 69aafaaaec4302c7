/* SPDX-License-Identifier: GPL-2.0 */
#ifndef TRACEMEM_READ_WATCHDOG_H
#define TRACEMEM_READ_WATCHDOG_H

#include "base/util.h"

/* Work on processes, one after the other. Only one of these runs at a time. */
struct job {
	int	(*next)(void *context);			/* a pid, or 0 at the end */
	void	(*examine)(void *context, int pid);
	void	(*stuck)(void *context, int pid);	/* that one was given up */
	/* In the thread of one that was given up, if it ever wakes. The job is over by then. */
	void	(*release)(void);
	void	*context;
};

bool watch_over(const struct job *job);

void blocking_begin(void);
void blocking_end(void);

/* For a call that waits on a lock of the process. It may touch nothing that the job shares. */
#define MAY_BLOCK(call) \
	({ typeof(call) result_ = (blocking_begin(), (call)); blocking_end(); result_; })

#endif

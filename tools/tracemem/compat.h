/* SPDX-License-Identifier: GPL-2.0 */
#ifndef TRACEMEM_COMPAT_H
#define TRACEMEM_COMPAT_H

#include <tracefs.h>

/* The Makefile looks for these in <tracefs.h>. They came with libtracefs 1.8. */
#ifndef HAVE_TRACEFS_1_8
struct tracefs_buffer_stat;

struct tracefs_buffer_stat *tracefs_instance_get_stat(struct tracefs_instance *instance, int cpu);
void tracefs_instance_put_stat(struct tracefs_buffer_stat *tstat);
ssize_t tracefs_buffer_stat_entries(struct tracefs_buffer_stat *tstat);
ssize_t tracefs_buffer_stat_overrun(struct tracefs_buffer_stat *tstat);
ssize_t tracefs_buffer_stat_commit_overrun(struct tracefs_buffer_stat *tstat);
ssize_t tracefs_buffer_stat_bytes(struct tracefs_buffer_stat *tstat);
ssize_t tracefs_buffer_stat_dropped_events(struct tracefs_buffer_stat *tstat);
ssize_t tracefs_buffer_stat_read_events(struct tracefs_buffer_stat *tstat);
#endif

#endif

/* SPDX-License-Identifier: GPL-2.0 */
#ifndef TRACEMEM_REPORT_H
#define TRACEMEM_REPORT_H

#include "model/keys.h"
#include "model/procs.h"

/* Two sub-buffers and the reader's: a CPU's buffer cannot be smaller. */
#define MIN_SUBBUFS	3

enum state { STATE_UNKNOWN, STATE_RECORDING, STATE_STOPPED, STATE_IDLE };
enum mode { MODE_UNKNOWN, MODE_OVERWRITE, MODE_DISCARD };
enum origin { FROM_KERNEL, FROM_MODULE, FROM_ESTIMATE };

/* per_cpu/cpuN/stats, in the order of its lines */
enum {
	STAT_ENTRIES,
	STAT_OVERRUN,
	STAT_COMMIT_OVERRUN,
	STAT_BYTES,
	STAT_OLDEST_TS,
	STAT_NOW_TS,
	STAT_DROPPED,
	STAT_READ,
	NR_STATS
};

struct stats {
	u64	value[NR_STATS];
	bool	in_usecs;	/* else the clock counts ticks of unknown length */
};

/* One CPU's part of an instance */
struct buffer {
	int		cpu;
	bool		allocated;	/* a CPU that was never online has none */
	u64		size_kb;	/* capacity, as buffer_size_kb gives it */
	struct stats	stats;
};

struct instance {
	char			*name;		/* "/" for the top level */
	struct usage		usage;

	/* The rest is zero where it was not asked for, or the instance vanished. */
	struct buffer		*buffers;
	size_t			nr_buffers;
	u64			subbuf_size;	/* in bytes */
	u64			expanded_kb;	/* the size that its first use will set */
	bool			has_snapshot;	/* a buffer for one, if only the smallest */
	bool			reserved;	/* persistent, or the backup of one */
	bool			on;
	char			*tracer;
	size_t			nr_events;
	enum mode		mode;
	enum state		state;
	const struct holder	*holders;
	size_t			nr_holders;
};

struct cpu {
	int		id;
	bool		online;
	struct usage	usage;
};

struct report {
	enum origin	origin;
	const char	*mount;
	struct usage	usage;
	struct usage	shared;		/* the part that is in no instance */
	u64		page_kb;	/* the part that /proc/meminfo lacks */
	struct instance	*instances;	/* largest first */
	size_t		nr_instances;
	bool		rows_estimated;	/* there is no instance_memory_kb */
	bool		selected;	/* some instances were left out */
	struct cpu	*cpus;
	size_t		nr_cpus;
	u64		page_size;
	u64		header_size;	/* of a sub-buffer */
	u64		saved_cmdlines;
	struct procs	procs;
};

/* NOLINTBEGIN(bugprone-macro-parentheses): the argument is being declared. */
#define for_each_instance(inst, report) \
	for (struct instance *inst = (report)->instances; \
	     (inst) < (report)->instances + (report)->nr_instances; (inst)++)
#define for_each_buffer(buf, inst) \
	for (struct buffer *buf = (inst)->buffers; \
	     (buf) && (buf) < (inst)->buffers + (inst)->nr_buffers; (buf)++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* report.c */
void report_settle(struct report *report);
void report_attach_holders(struct report *report);
const char *report_select(struct report *report, char *const *names, size_t count);
void report_sort_by_size(struct report *report);
void report_sort_by_name(struct report *report);
void report_drop_instances(struct report *report);
void report_free(struct report *report);
const char *origin_name(enum origin origin);

/* instance.c */
void instance_set_state(struct instance *inst);
void instance_free(struct instance *inst);
size_t instance_cpus(const struct instance *inst);
u64 instance_stat(const struct instance *inst, int stat);
u64 instance_capacity_kb(const struct instance *inst);
bool instance_size_kb(const struct instance *inst, u64 *largest);
int instance_percent_full(const struct instance *inst);
size_t instance_processes(const struct instance *inst);
size_t process_holds(const struct instance *inst, size_t first);
bool tracer_uses_snapshot(const char *tracer);
const char *state_name(enum state state);
const char *mode_name(enum mode mode);

/* limits.c */
#define MAX_LIMITS	4
size_t report_limits(const struct report *report, const char *limits[]);

/* estimate.c */
u64 buffer_cost_kb(const struct report *report, const struct instance *inst, u64 size_kb);
u64 smallest_buffer_kb(const struct report *report);
void estimate_instance(struct report *report, struct instance *inst);
void estimate_shared(struct report *report);
void find_offline_buffers(const struct report *report, struct instance *inst);

#endif

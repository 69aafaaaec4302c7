// SPDX-License-Identifier: GPL-2.0
/*
 * Which keys this kernel lets us measure, and gathering their values.
 */
#include <linux/atomic.h>
#include <linux/kernel.h>
#include <linux/seq_file.h>

#include "layout.h"

#define KEY(name)	BIT(TRACE_MEM_##name)

/**
 * struct source - where further keys come from
 * @what: For the log
 * @keys: Those that are lost without it
 * @init: Finds it, and checks it against something else that the kernel keeps.
 *	Returns 0, an error from ts_fail(), or -ENODATA if such a kernel is
 *	known to keep no record.
 * @add: Adds to a usage, unless it is counted along with the buffers of tracing.
 *	Returns 0, -EINTR if killed, or -EIO if a check fails that had to wait
 *	until there was something to count.
 * @walks_instances: @add needs trace_types_lock. The kernel never takes that
 *	inside a lock of such a source.
 */
struct source {
	const char	*what;
	unsigned long	keys;
	int		(*init)(void);
	int		(*add)(int cpu, struct trace_mem_usage *usage);
	bool		walks_instances;
};

static const struct source sources[] = {
	/* Meta pages and metadata are whole only with the other buffers' share. */
	{ "other ring buffers, meta pages and metadata",
	  KEY(OTHER_BUFFERS) | KEY(MMAP_PAGES) | KEY(METADATA),
	  ts_other_buffers_init, ts_other_buffers_add, true },
	{ "meta pages and metadata", KEY(MMAP_PAGES) | KEY(METADATA), ts_holders_init },
	{ "metadata", KEY(METADATA), ts_metadata_init },
	{ "persistent and backup buffers", KEY(PERSISTENT) | KEY(BACKUP), ts_ranges_init },
	{ "event staging pages", KEY(EVENT_STAGING), ts_staging_init, ts_staging_add },
	{ "function records", KEY(FUNCTIONS), ts_functions_init, ts_functions_add },
	{ "saved command lines", KEY(CMDLINES), ts_cmdlines_init, ts_cmdlines_add },
	{ "block traces", KEY(BLKTRACE), ts_blktrace_init, ts_blktrace_add },
	{ "the inodes of tracefs", KEY(TRACEFS), ts_inodes_init, ts_inodes_add },
	{ "the table of thread groups", KEY(TGID_MAP), ts_tgids_init, ts_tgids_add },
};

#define SOURCES_END	(sources + ARRAY_SIZE(sources))

/* Once the files exist, a key can only leave. */
static atomic_long_t measured __read_mostly;

static void leave_out(const struct source *source, const char *why)
{
	if (atomic_long_fetch_andnot(source->keys, &measured) & source->keys)
		pr_notice("leaving out %s: %s\n", source->what, why);
}

/* We cannot count these, but know them to be 0 without their feature. */
static unsigned long keys_without_feature(void)
{
	unsigned long keys = 0;

	if (!ts_has_remotes())
		keys |= KEY(REMOTE_BUFFERS);
	if (!IS_ENABLED(CONFIG_HIST_TRIGGERS))
		keys |= KEY(HISTOGRAMS) | KEY(HISTOGRAM_ELEMENTS);
	if (!IS_ENABLED(CONFIG_DYNAMIC_EVENTS))
		keys |= KEY(PROBES);
	if (!IS_ENABLED(CONFIG_DYNAMIC_FTRACE))
		keys |= KEY(FUNCTION_FILTERS);
	if (!IS_ENABLED(CONFIG_FUNCTION_GRAPH_TRACER))
		keys |= KEY(GRAPH_STACKS);
	return keys;
}

/**
 * ts_usage_init - decide on the further keys, and log those that are lost
 *
 * Return: 0, or an error from ts_fail() if killed.
 */
int ts_usage_init(void)
{
	unsigned long keys = KEY(BUFFERS) | KEY(SNAPSHOT) | keys_without_feature();
	struct trace_mem_usage usage;
	const struct source *source;
	int err;

	for (source = sources; source < SOURCES_END; source++)
		keys |= source->keys;
	atomic_long_set(&measured, keys);

	for (source = sources; source < SOURCES_END; source++) {
		err = source->init();
		if (err == -EINTR)
			return err;
		if (err == -ENODATA)
			atomic_long_andnot(source->keys, &measured);
		else if (err)
			leave_out(source, ts_failure());
	}

	/* Some checks are part of reading. */
	return ts_usage_read(TS_ALL_CPUS, &usage) ? ts_interrupted() : 0;
}

/**
 * ts_keys - select among the keys that are measured
 * @flags: As for trace_mem_keys()
 *
 * Return: A mask of enum trace_mem_key.
 */
unsigned long ts_keys(unsigned int flags)
{
	return atomic_long_read(&measured) & trace_mem_keys(flags);
}

static int add_sources(bool walking, unsigned long keys, int cpu, struct trace_mem_usage *usage)
{
	const struct source *source;
	int err;

	for (source = sources; source < SOURCES_END; source++) {
		if (!source->add || source->walks_instances != walking || !(source->keys & keys))
			continue;

		err = source->add(cpu, usage);
		if (err == -EIO)
			leave_out(source, "the self-check failed on a read; " TS_REPORT_THIS);
		else if (err)
			return err;
	}
	return 0;
}

/**
 * ts_usage_read - gather the values of the keys
 * @cpu: TS_ALL_CPUS, or the CPU whose per-CPU keys are wanted
 * @usage: Receives them
 *
 * Ask ts_keys() afterwards which are valid, since a read can lose some.
 *
 * Return: 0, or -EINTR if killed.
 */
int ts_usage_read(int cpu, struct trace_mem_usage *usage)
{
	unsigned long keys = cpu == TS_ALL_CPUS ? atomic_long_read(&measured) :
						  ts_keys(TRACE_MEM_F_CPU);
	int err;

	*usage = (struct trace_mem_usage){};

	if (mutex_lock_killable(ts_layout.trace_types_lock))
		return -EINTR;
	err = ts_tracing_buffers_add(cpu, usage) ?: add_sources(true, keys, cpu, usage);
	mutex_unlock(ts_layout.trace_types_lock);

	return err ?: add_sources(false, keys, cpu, usage);
}

/**
 * ts_usage_print_instances - print the table of instances, oldest first
 * @m: Where to print
 *
 * Return: 0, or -EINTR if killed.
 */
int ts_usage_print_instances(struct seq_file *m)
{
	unsigned long keys = ts_keys(TRACE_MEM_F_INSTANCE);
	struct list_head *node;
	int err = 0;

	trace_mem_print_header(m, keys);

	if (mutex_lock_killable(ts_layout.trace_types_lock))
		return -EINTR;

	list_for_each_prev(node, ts_layout.ftrace_trace_arrays) {
		struct trace_mem_usage usage = {};
		void *tr = ts_array_of(node);

		/* After an overflow, seq_file calls again with more room. */
		err = ts_array_add(tr, TS_ALL_CPUS, &usage);
		if (err || seq_has_overflowed(m))
			break;
		trace_mem_print_row(m, keys, &usage, ts_field(char *, tr, ts_layout.array.name));
	}

	mutex_unlock(ts_layout.trace_types_lock);
	return err;
}

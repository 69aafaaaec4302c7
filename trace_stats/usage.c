// SPDX-License-Identifier: GPL-2.0
/*
 * Which keys this kernel lets us measure, and gathering their values.
 */
#include <linux/kernel.h>
#include <linux/seq_file.h>

#include "layout.h"

#define KEY(name)	BIT(TRACE_MEM_##name)

/*
 * The further keys. A source that cannot be found costs only its own. Those
 * with no add function are counted along with the buffers of tracing.
 */
static const struct source {
	const char	*what;
	unsigned long	keys;
	int		(*init)(void);
	int		(*add)(int cpu, struct trace_mem_usage *usage);
} sources[] = {
	/* Meta pages and metadata are whole only with the other buffers' share. */
	{ "other ring buffers, meta pages and metadata",
	  KEY(OTHER_BUFFERS) | KEY(MMAP_PAGES) | KEY(METADATA),
	  ts_other_buffers_init, ts_other_buffers_add },
	{ "persistent and backup buffers", KEY(PERSISTENT) | KEY(BACKUP), ts_ranges_init },
	{ "event staging pages", KEY(EVENT_STAGING), ts_staging_init, ts_staging_add },
	{ "function records", KEY(FUNCTIONS), ts_functions_init, ts_functions_add },
	{ "saved command lines", KEY(CMDLINES), ts_cmdlines_init, ts_cmdlines_add },
};

static unsigned long measured __read_mostly = KEY(BUFFERS) | KEY(SNAPSHOT);

/**
 * ts_usage_init - decide on the further keys, and log those that are lost
 */
void ts_usage_init(void)
{
	const struct source *source;

	/* The self-check vouches for the first two keys alone. */
	if (!ts_kernel_is_tested()) {
		pr_notice("leaving out the further keys: this kernel series is untested\n");
		return;
	}

	for (source = sources; source < sources + ARRAY_SIZE(sources); source++) {
		if (source->init())
			pr_notice("leaving out %s: %s\n", source->what, ts_failure());
		else
			measured |= source->keys;
	}

	/* We cannot count these, but know them to be 0 without their feature. */
	if (!IS_ENABLED(CONFIG_TRACE_REMOTE))
		measured |= KEY(REMOTE_BUFFERS);
	if (!IS_ENABLED(CONFIG_TRACING_MAP))
		measured |= KEY(HISTOGRAMS);
}

/**
 * ts_keys - select among the keys that are measured
 * @flags: As for trace_mem_keys()
 *
 * Return: A mask of enum trace_mem_key.
 */
unsigned long ts_keys(unsigned int flags)
{
	return measured & trace_mem_keys(flags);
}

/**
 * ts_usage_read - gather the values of ts_keys()
 * @cpu: TS_ALL_CPUS, or the CPU whose per-CPU keys are wanted
 * @usage: Receives them
 *
 * Return: 0, or a negative error.
 */
int ts_usage_read(int cpu, struct trace_mem_usage *usage)
{
	unsigned long keys = cpu == TS_ALL_CPUS ? measured : ts_keys(TRACE_MEM_F_CPU);
	const struct source *source;
	int err;

	*usage = (struct trace_mem_usage){};

	/* The kernel never takes this lock inside one of the sources' own. */
	if (mutex_lock_killable(ts_layout.trace_types_lock))
		return -EINTR;

	err = ts_tracing_buffers_add(cpu, usage);
	for (source = sources; !err && source < sources + ARRAY_SIZE(sources); source++) {
		if (source->add && (source->keys & keys))
			err = source->add(cpu, usage);
	}

	mutex_unlock(ts_layout.trace_types_lock);
	return err;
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

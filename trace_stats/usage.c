// SPDX-License-Identifier: GPL-2.0
/*
 * The text of each file, from a walk.
 */
#include <linux/mutex.h>
#include <linux/seq_file.h>

#include "trace_stats.h"
#include "walk/walk.h"

/* The walker takes one call at a time. This covers the rest too. */
static DEFINE_MUTEX(walk_mutex);
static struct ts_walk walk;
static u32 logged;		/* the keys whose loss has been */

static void log_loss(struct ts_walk *w, u32 keys, const char *why)
{
	if (keys & ~logged)
		ts_log_keys("leaving out", keys, why);
	logged |= keys;
}

static int start(struct seq_file *m, unsigned int flags, int cpu)
{
	if (mutex_lock_killable(&walk_mutex))
		return -EINTR;
	walk = (struct ts_walk){
		.keys = trace_mem_keys(flags), .cpu = cpu, .context = m, .lost = log_loss,
	};
	return 0;
}

static int finish(int err)
{
	if (err && err != -EINTR)
		pr_notice_once("a read failed: %s\n", walk.why);
	mutex_unlock(&walk_mutex);
	return err;
}

static void convert(struct trace_mem_usage *to, const struct ts_usage *from)
{
	memcpy(to->bytes, from->bytes, sizeof(to->bytes));
}

static int print_keys(struct seq_file *m, unsigned int flags, int cpu)
{
	struct trace_mem_usage usage = {};
	int err;

	err = start(m, flags, cpu);
	if (err)
		return err;

	err = ts_walk(&walk);
	convert(&usage, &walk.usage);
	if (!err && flags == TRACE_MEM_F_PAGES)
		trace_mem_print_sum(m, walk.keys, &usage);
	else if (!err)
		trace_mem_print_list(m, walk.keys, &usage);
	return finish(err);
}

/**
 * ts_print_list - print total_memory_kb
 * @m: Where to print
 * @cpu: TS_ALL_CPUS, or the CPU whose share is wanted
 *
 * Return: 0, -EINTR if killed, or the error of a walk that failed.
 */
int ts_print_list(struct seq_file *m, int cpu)
{
	return print_keys(m, cpu == TS_ALL_CPUS ? 0 : TRACE_MEM_F_CPU, cpu);
}

/**
 * ts_print_pages - print page_memory_kb
 * @m: Where to print
 *
 * Return: As ts_print_list().
 */
int ts_print_pages(struct seq_file *m)
{
	return print_keys(m, TRACE_MEM_F_PAGES, TS_ALL_CPUS);
}

/* After an overflow, seq_file calls again with more room. */
static void print_row(struct ts_walk *w, unsigned int index, const char *name,
		      const struct ts_usage *from)
{
	struct seq_file *m = w->context;
	struct trace_mem_usage usage = {};

	if (!index) {
		m->count = 0;
		trace_mem_print_header(m, w->keys);
	}
	convert(&usage, from);
	trace_mem_print_row(m, w->keys, &usage, name);
}

/**
 * ts_print_instances - print instance_memory_kb
 * @m: Where to print
 *
 * Return: As ts_print_list().
 */
int ts_print_instances(struct seq_file *m)
{
	int err;

	err = start(m, TRACE_MEM_F_INSTANCE, TS_ALL_CPUS);
	if (err)
		return err;

	walk.only_instances = true;
	walk.row = print_row;
	return finish(ts_walk(&walk));
}

/**
 * ts_usage_init - start the walker, and try it
 *
 * Return: 0, or an error from ts_fail().
 */
int ts_usage_init(void)
{
	struct ts_machine machine;
	int err;

	err = ts_describe_machine(&machine);
	if (err)
		return err;

	walk.lost = log_loss;
	err = ts_walk_open(&walk, &machine) ?: ts_walk(&walk);
	if (err == -EOPNOTSUPP || err == -EIO)
		return ts_fail(-EOPNOTSUPP, "%s; %s", walk.why,
			       err == -EIO ? TS_REPORT_THIS : TS_USE_SERIES);
	return err ? ts_fail(err, "%s; try again", walk.why) : 0;
}

/**
 * ts_log_absent - name the keys that ts_usage_init() could not measure
 */
void ts_log_absent(void)
{
	ts_log_keys("absent without the patch series:", trace_mem_keys(0) & ~walk.keys, NULL);
}

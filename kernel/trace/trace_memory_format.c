// SPDX-License-Identifier: GPL-2.0
/*
 * The keys and the text format of the files in trace_stats/.
 */
#include <linux/bitops.h>
#include <linux/seq_file.h>

#include "trace_memory_format.h"

#define CPU		TRACE_MEM_F_CPU
#define PAGES		TRACE_MEM_F_PAGES
#define INSTANCE	TRACE_MEM_F_INSTANCE

/* A line of the list starts with the label. The name is its first @len bytes. */
#define KEY(name, f)	{ .label = name ": ", .len = sizeof(name) - 1, .flags = (f) }

struct key_info {
	const char	*label;
	unsigned int	len;
	unsigned int	flags;
};

static const struct key_info total_key = KEY("total", 0);

static const struct key_info key_table[TRACE_MEM_NR_KEYS] = {
	[TRACE_MEM_BUFFERS]		= KEY("buffers_mem", CPU | PAGES | INSTANCE),
	[TRACE_MEM_SNAPSHOT]		= KEY("snapshot_buffers_mem", CPU | PAGES | INSTANCE),
	[TRACE_MEM_OTHER_BUFFERS]	= KEY("other_buffers_mem", CPU | PAGES),
	[TRACE_MEM_REMOTE_BUFFERS]	= KEY("remote_buffers_mem", CPU | PAGES),
	[TRACE_MEM_READ_PAGES]		= KEY("read_pages_mem", CPU | PAGES),
	[TRACE_MEM_MMAP_PAGES]		= KEY("mmap_pages_mem", CPU | PAGES),
	[TRACE_MEM_EVENT_STAGING]	= KEY("event_staging_mem", CPU | PAGES),
	[TRACE_MEM_FUNCTIONS]		= KEY("functions_mem", PAGES),
	[TRACE_MEM_HISTOGRAMS]		= KEY("histogram_tables_mem", PAGES),
	[TRACE_MEM_CMDLINES]		= KEY("cmdlines_mem", PAGES),
	[TRACE_MEM_METADATA]		= KEY("metadata_mem", INSTANCE),
	[TRACE_MEM_PERSISTENT]		= KEY("persistent_buffers_mem", INSTANCE),
	[TRACE_MEM_BACKUP]		= KEY("backup_buffers_mem", INSTANCE),
};

/* Values end in this column, unless they are too long for it. */
#define LIST_WIDTH	31

#define for_each_key(key, keys)	for_each_set_bit(key, &(keys), TRACE_MEM_NR_KEYS)

/**
 * trace_mem_keys - select keys by their properties
 * @flags: The TRACE_MEM_F_* that a key must have, or 0 for every key
 *
 * Return: A mask of enum trace_mem_key, for the functions that print.
 */
unsigned long trace_mem_keys(unsigned int flags)
{
	unsigned long keys = 0;
	int key;

	for (key = 0; key < TRACE_MEM_NR_KEYS; key++) {
		if ((key_table[key].flags & flags) == flags)
			keys |= BIT(key);
	}
	return keys;
}

static u64 key_kb(const struct trace_mem_usage *usage, int key)
{
	return usage->bytes[key] >> 10;
}

/* Each key is rounded first, so that a total adds up as printed. */
static u64 sum_kb(const struct trace_mem_usage *usage, unsigned long keys)
{
	u64 kb = 0;
	int key;

	for_each_key(key, keys)
		kb += key_kb(usage, key);
	return kb;
}

static void print_line(struct seq_file *m, const struct key_info *info, u64 kb)
{
	seq_write(m, info->label, info->len + 2);
	seq_put_decimal_ull_width(m, NULL, kb, LIST_WIDTH - info->len - 2);
	seq_putc(m, '\n');
}

/**
 * trace_mem_print_list - print a total, then a line for each key
 * @m: Where to print
 * @keys: The keys to print and add up
 * @usage: Their values
 */
void trace_mem_print_list(struct seq_file *m, unsigned long keys,
			  const struct trace_mem_usage *usage)
{
	int key;

	print_line(m, &total_key, sum_kb(usage, keys));
	for_each_key(key, keys)
		print_line(m, &key_table[key], key_kb(usage, key));
}

/**
 * trace_mem_print_sum - print a total as a bare number
 * @m: Where to print
 * @keys: The keys to add up
 * @usage: Their values
 */
void trace_mem_print_sum(struct seq_file *m, unsigned long keys,
			 const struct trace_mem_usage *usage)
{
	seq_put_decimal_ull(m, NULL, sum_kb(usage, keys));
	seq_putc(m, '\n');
}

/**
 * trace_mem_print_header - print the first line of the table of instances
 * @m: Where to print
 * @keys: The keys that have a column
 */
void trace_mem_print_header(struct seq_file *m, unsigned long keys)
{
	int key;

	for_each_key(key, keys)
		seq_printf(m, "%.*s ", key_table[key].len, key_table[key].label);
	seq_puts(m, "instance\n");
}

/**
 * trace_mem_print_row - print one row of the table of instances
 * @m: Where to print
 * @keys: The keys that have a column
 * @usage: Their values
 * @name: The name of the instance, or NULL for the top level
 */
void trace_mem_print_row(struct seq_file *m, unsigned long keys,
			 const struct trace_mem_usage *usage, const char *name)
{
	int key;

	for_each_key(key, keys) {
		seq_put_decimal_ull_width(m, NULL, key_kb(usage, key), key_table[key].len);
		seq_putc(m, ' ');
	}
	seq_escape(m, name ?: "/", " \t\n\\");
	seq_putc(m, '\n');
}

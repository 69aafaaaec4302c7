// SPDX-License-Identifier: GPL-2.0
/*
 * Finding what the kernel does not export, and calling it.
 *
 * Every call is a static call. With IBT, a function whose address the kernel
 * never takes has no ENDBR, so a call through a pointer would fault. Where a
 * static call is indirect after all, kCFI checks it: the prototypes below must
 * be the kernel's own.
 */
#include <linux/kallsyms.h>
#include <linux/kprobes.h>
#include <linux/seq_file.h>
#include <linux/static_call.h>
#include <linux/string.h>

#include "trace_stats.h"

struct trace_array;

typedef int (each_match_t)(int (*fn)(void *, unsigned long), const char *name, void *data);
typedef int (check_open_t)(struct trace_array *tr);
typedef struct dentry *(create_dir_t)(const char *name, struct dentry *parent);
typedef struct dentry *(create_file_t)(const char *name, umode_t mode, struct dentry *parent,
				       void *data, const struct file_operations *fops);
typedef unsigned long (buffer_size_t)(struct trace_buffer *buffer, int cpu);
typedef void (remove_t)(struct dentry *dentry);

DEFINE_STATIC_CALL_NULL(ts_each_match, each_match_t);
DEFINE_STATIC_CALL_NULL(ts_check_open, check_open_t);
DEFINE_STATIC_CALL_NULL(ts_buffer_size, buffer_size_t);
DEFINE_STATIC_CALL_NULL(ts_create_dir, create_dir_t);
DEFINE_STATIC_CALL_NULL(ts_create_file, create_file_t);
DEFINE_STATIC_CALL_NULL(ts_remove, remove_t);
DEFINE_STATIC_CALL_NULL(ts_put_decimal, seq_put_decimal_ull_width);

#define bind_call(call, name)						\
({									\
	unsigned long __addr;						\
	int __err = __ts_symbol(name, &__addr);				\
									\
	if (!__err)							\
		static_call_update(call, (void *)__addr);		\
	__err;								\
})

struct matches {
	unsigned long	addr;
	int		count;
};

static int count_match(void *data, unsigned long addr)
{
	struct matches *matches = data;

	matches->addr = addr;
	matches->count++;
	return 0;
}

static struct matches find_symbol_matches(const char *name)
{
	struct matches matches = {};

	static_call(ts_each_match)(count_match, name, &matches);
	return matches;
}

/**
 * ts_has_symbol - tell whether the kernel proper has a symbol
 * @name: Its name
 *
 * Return: true if there is at least one.
 */
bool ts_has_symbol(const char *name)
{
	return find_symbol_matches(name).count;
}

/**
 * __ts_symbol - find the address of a symbol of the kernel proper
 * @name: Its name
 * @addr: Receives the address
 *
 * Return: 0, or an error from ts_fail() unless exactly one has that name.
 */
int __ts_symbol(const char *name, unsigned long *addr)
{
	struct matches matches = find_symbol_matches(name);

	if (matches.count != 1)
		return ts_fail(-EOPNOTSUPP, "symbol %s is %s; this kernel needs the patch series",
			       name, matches.count ? "ambiguous" : "missing");
	*addr = matches.addr;
	return 0;
}

/*
 * Registering a kprobe looks its symbol up. This one is disabled, so no code is
 * patched. Unlike kallsyms_lookup_name(), the function shows ambiguous names.
 */
static int bind_lookup(void)
{
	struct kprobe probe = {
		.symbol_name	= "kallsyms_on_each_match_symbol",
		.flags		= KPROBE_FLAG_DISABLED,
	};
	char text[KSYM_SYMBOL_LEN];
	unsigned long addr, offset;
	int err;

	err = register_kprobe(&probe);
	if (err)
		return ts_fail(-EOPNOTSUPP,
			       "a kprobe cannot find %s (error %d); update the kernel, or use the patch series",
			       probe.symbol_name, err);
	addr = (unsigned long)probe.addr;
	unregister_kprobe(&probe);

	/* The probe is placed after an ENDBR. The text is "name+0x4/0x80". */
	sprint_symbol(text, addr);
	if (sscanf(strchrnul(text, '+'), "+%lx/", &offset) != 1)
		return ts_fail(-EOPNOTSUPP,
			       "cannot tell where %s starts; this kernel needs the patch series",
			       probe.symbol_name);

	static_call_update(ts_each_match, (each_match_t *)(addr - offset));
	return 0;
}

/**
 * ts_symbols_init - make the other functions of this file usable
 *
 * Return: 0, or an error from ts_fail().
 */
int ts_symbols_init(void)
{
	return bind_lookup() ?:
	       bind_call(ts_check_open, "tracing_check_open_get_tr") ?:
	       bind_call(ts_buffer_size, "ring_buffer_size") ?:
	       bind_call(ts_create_dir, "tracefs_create_dir") ?:
	       bind_call(ts_create_file, "tracefs_create_file") ?:
	       bind_call(ts_remove, "tracefs_remove") ?:
	       bind_call(ts_put_decimal, "seq_put_decimal_ull_width");
}

/* Each of the rest stands for the kernel's function of that name. */

int ts_tracing_check_open(void)
{
	return static_call(ts_check_open)(NULL);
}

unsigned long ts_ring_buffer_size(struct trace_buffer *buffer, int cpu)
{
	return static_call(ts_buffer_size)(buffer, cpu);
}

struct dentry *ts_tracefs_create_dir(const char *name, struct dentry *parent)
{
	return static_call(ts_create_dir)(name, parent);
}

struct dentry *ts_tracefs_create_file(const char *name, umode_t mode,
				      struct dentry *parent, void *data,
				      const struct file_operations *fops)
{
	return static_call(ts_create_file)(name, mode, parent, data, fops);
}

void ts_tracefs_remove(struct dentry *dentry)
{
	static_call(ts_remove)(dentry);
}

/* Without a prefix, since its caller is the formatter of the series. */
void seq_put_decimal_ull_width(struct seq_file *m, const char *delimiter,
			       unsigned long long num, unsigned int width)
{
	static_call(ts_put_decimal)(m, delimiter, num, width);
}

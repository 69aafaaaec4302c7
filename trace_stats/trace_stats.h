/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _TRACE_STATS_H
#define _TRACE_STATS_H

#undef pr_fmt
#define pr_fmt(fmt) KBUILD_MODNAME ": " fmt

#include <linux/compiler.h>
#include <linux/printk.h>
#include <linux/types.h>

#include "../kernel/trace/trace_memory_format.h"

struct dentry;
struct file_operations;
struct seq_file;
struct trace_buffer;
struct vm_struct;

/* In place of a CPU's number: the whole machine */
#define TS_ALL_CPUS	(-1)

#define TS_REPORT_THIS	"report this with the output of 'uname -a'"

/* main.c */
__printf(2, 3) int ts_fail(int err, const char *fmt, ...);
const char *ts_failure(void);
int ts_mismatch(const char *what);

#define ts_interrupted()	ts_fail(-EINTR, "killed while waiting for a lock; try again")

/* preflight.c */
int ts_check_config(void);
int ts_check_access(void);

/* symbols.c */
int ts_symbols_open(void);
void ts_symbols_close(void);
bool ts_has_symbol(const char *name);
int __ts_symbol(const char *name, unsigned long *addr);

/* Point the variable @ptr at the only symbol of the kernel proper that is called @name. */
#define ts_symbol(name, ptr)						\
({									\
	unsigned long __addr = 0;					\
	int __err = __ts_symbol(name, &__addr);				\
									\
	(ptr) = (__force typeof(ptr))__addr;				\
	__err;								\
})

/* calls.c */
int ts_calls_init(void);
int ts_tracing_check_open(void);
unsigned long ts_ring_buffer_capacity(struct trace_buffer *buffer, int cpu);
struct dentry *ts_tracefs_create_dir(const char *name, struct dentry *parent);
struct dentry *ts_tracefs_create_file(const char *name, umode_t mode,
				      struct dentry *parent, void *data,
				      const struct file_operations *fops);
void ts_tracefs_remove(struct dentry *dentry);
struct vm_struct *ts_find_vm_area(const void *addr);
size_t ts_kmalloc_size_roundup(size_t size);
void ts_synchronize_rcu_tasks(void);

/* selfcheck.c */
int ts_selfcheck(void);
int ts_check_ranges(void);

/* buffers.c */
bool ts_buffer_try_add(void *buffer, enum trace_mem_key key, int cpu,
		       struct trace_mem_usage *usage);
void ts_array_buffers(void *tr, void **live, void **snapshot);
int ts_array_add(void *tr, int cpu, struct trace_mem_usage *usage);
int ts_tracing_buffers_add(int cpu, struct trace_mem_usage *usage);

/* metadata.c */
int ts_metadata_init(void);
int ts_holders_init(void);

/* other_buffers.c */
int ts_other_buffers_init(void);
int ts_other_buffers_add(int cpu, struct trace_mem_usage *usage);

/* functions.c */
int ts_functions_init(void);
int ts_functions_add(int cpu, struct trace_mem_usage *usage);

/* tables.c */
int ts_staging_init(void);
int ts_staging_add(int cpu, struct trace_mem_usage *usage);
int ts_cmdlines_init(void);
int ts_cmdlines_add(int cpu, struct trace_mem_usage *usage);
int ts_tgids_init(void);
int ts_tgids_add(int cpu, struct trace_mem_usage *usage);

/* blktrace.c */
int ts_blktrace_init(void);
int ts_blktrace_add(int cpu, struct trace_mem_usage *usage);

/* inodes.c */
int ts_inodes_init(void);
int ts_inodes_add(int cpu, struct trace_mem_usage *usage);

/* format.c */
void ts_log_absent(unsigned long keys);

/* usage.c */
int ts_usage_init(void);
unsigned long ts_keys(unsigned int flags);
int ts_usage_read(int cpu, struct trace_mem_usage *usage);
int ts_usage_print_instances(struct seq_file *m);

/* files.c */
int ts_files_create(void);
void ts_files_remove(void);

#endif /* _TRACE_STATS_H */

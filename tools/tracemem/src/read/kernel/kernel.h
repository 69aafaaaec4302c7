/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The running kernel's memory, types and symbols. Nothing here takes a lock, so
 * what is read may be changing, or already freed: check it against something else.
 */
#ifndef TRACEMEM_READ_KERNEL_H
#define TRACEMEM_READ_KERNEL_H

#include "base/util.h"
#include "walk/member.h"

/* The name of every tracemem's BPF program, and of the array that it reads into */
#define KERNEL_READER	"tracemem"

/*
 * Return NULL, or one sentence that says why the kernel cannot be read and what would
 * help. Only the first call does any work. /proc and /sys are taken from below @root.
 * Call nothing else here unless this has succeeded.
 */
const char *kernel_open(const char *root);

/* What was read once is not read again until kernel_forget(). */
bool kernel_read(void *to, u64 from, size_t size);
void kernel_forget(void);

/* The descriptor of that program */
int kernel_reader_fd(void);

/* Our own struct task_struct, or 0 */
u64 kernel_task(void);

/* As ts_host_member() and its neighbours in walk/host.h */
int kernel_member(const char *type, const char *name, struct ts_member *member);
int kernel_constant(const char *name, uint32_t *value);
bool kernel_has_function(const char *name);

/* 0, -ENOENT, -ENOTUNIQ, or -EACCES if the addresses are hidden. The first call is slow. */
int kernel_symbol(const char *root, const char *name, u64 *address);

/* The number or pointer that is a member of @object, or 0 if there is none to read */
u64 kernel_get(u64 object, const char *type, const char *name);

/* An element of an array of pointers, or 0 */
u64 kernel_pointer(u64 array, u64 index);

/* The struct file behind one of our own descriptors, or 0 */
u64 kernel_file(int fd);

/*
 * The perf event or BPF map that a process has mapped at @start, or 0. The first call
 * lists all such mappings, and they are kept until kernel_forget_mapped().
 */
u64 kernel_mapped(int pid, u64 start);
void kernel_forget_mapped(void);

/* For kernel_open() */
bool kernel_types_open(const char *path);

#endif

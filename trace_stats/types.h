/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _TRACE_STATS_TYPES_H
#define _TRACE_STATS_TYPES_H

#include <linux/uaccess.h>

#include "trace_stats.h"

enum ts_type {
	TS_INT,
	TS_LONG,
	TS_POINTER,
	TS_ATOMIC,
	TS_CPUMASK_VAR,
	TS_FLEX_ARRAY,
	TS_HLIST_HEAD,
	TS_HLIST_NODE,
	TS_LIST_HEAD,
	TS_MUTEX,
	TS_ANY_STRUCT,
};

/**
 * struct ts_member - a member that the module reads
 * @name: Its name
 * @offset: Receives its offset, or is left alone if the member is not needed
 * @type: What it must be
 * @feature: If not NULL, the member is needed only by kernels that have this
 *	symbol. That tells a renamed member from one that is yet to come.
 */
struct ts_member {
	const char	*name;
	unsigned int	*offset;
	enum ts_type	type;
	const char	*feature;
};

/* The member of type @type at @offset in the object at @base */
#define ts_field(type, base, offset)	(*(type *)((void *)(base) + (offset)))

/* Copy that member to @var in a way that cannot fault. False if it is not readable. */
#define ts_peek(var, base, offset) \
	ts_peek_bytes(&(var), (void *)(base) + (offset), sizeof(var))

static inline bool ts_peek_bytes(void *to, const void *from, size_t size)
{
	return !copy_from_kernel_nofault(to, from, size);
}

int ts_types_open(void);
void ts_types_close(void);
int ts_struct(const char *tag, const struct ts_member *members, unsigned int *size);
bool ts_has_member(const char *tag, const char *name);
int ts_enumerator(const char *name, unsigned int *value);

#endif /* _TRACE_STATS_TYPES_H */

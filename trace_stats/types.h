/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _TRACE_STATS_TYPES_H
#define _TRACE_STATS_TYPES_H

#include "btf.h"
#include "trace_stats.h"

#define TS_ANY_SIZE		(~0U)

/**
 * struct ts_member - a member that the module reads
 * @name: Its name
 * @offset: Receives its offset, or is left alone if @feature is absent
 * @class: What it must be
 * @size: The size that it must have, or TS_ANY_SIZE
 * @feature: If not NULL, the member is needed only by kernels that have this
 *	symbol. That tells a renamed member from one that is yet to come.
 */
struct ts_member {
	const char		*name;
	unsigned int		*offset;
	enum ts_btf_class	class;
	unsigned int		size;
	const char		*feature;
};

#define TS_POINTER		TS_BTF_POINTER, sizeof(void *)
#define TS_INTEGER(type)	TS_BTF_INTEGER, sizeof(type)
#define TS_STRUCT(tag)		TS_BTF_STRUCT, sizeof(struct tag)

/* The member of type @type at @offset in the object at @base */
#define ts_field(type, base, offset)	(*(type *)((void *)(base) + (offset)))

int ts_types_open(void);
void ts_types_close(void);
int ts_struct(const char *tag, const struct ts_member *members, unsigned int *size);
bool ts_has_member(const char *tag, const char *name);
int ts_enumerator(const char *name, unsigned int *value);

#endif /* _TRACE_STATS_TYPES_H */

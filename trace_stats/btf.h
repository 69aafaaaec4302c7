/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _TRACE_STATS_BTF_H
#define _TRACE_STATS_BTF_H

#include <linux/types.h>

/* What a member is, with typedefs and qualifiers taken away */
enum ts_btf_class {
	TS_BTF_INTEGER,
	TS_BTF_POINTER,
	TS_BTF_STRUCT,
	TS_BTF_ARRAY,
	TS_BTF_OTHER,		/* such as a bit field */
};

struct ts_btf_member {
	__u32			offset;
	__u32			size;
	enum ts_btf_class	class;
};

struct ts_btf {
	const char	*types;
	const char	*strings;
	__u32		strings_len;
	__u32		nr_types;
	__u32		*index;		/* where type N + 1 is in @types */
};

/* No type takes fewer than 12 bytes. */
#define TS_BTF_MAX_TYPES(size)	((size) / 12)

int ts_btf_open(struct ts_btf *btf, const void *data, size_t size, __u32 *index);
int ts_btf_find_struct(const struct ts_btf *btf, const char *name, __u32 *id, __u32 *size);
int ts_btf_find_member(const struct ts_btf *btf, __u32 id, const char *name,
		       struct ts_btf_member *member);
int ts_btf_find_enumerator(const struct ts_btf *btf, const char *name, __u32 *value);

#endif /* _TRACE_STATS_BTF_H */

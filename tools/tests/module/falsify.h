/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Included before the module's types.c, this makes the kernel's BTF seem wrong:
 *
 *   tag=STRUCT member=NAME by=BYTES   that member is somewhere else
 *   tag=STRUCT by=BYTES               that struct is larger
 */
#include <linux/module.h>
#include <linux/string.h>

#include "src/trace_stats/btf.h"

static char *false_tag = "", *false_member = "";
static int false_by;
module_param_named(tag, false_tag, charp, 0);
module_param_named(member, false_member, charp, 0);
module_param_named(by, false_by, int, 0);

/* types.c finds a struct just before its members. */
static bool in_false_struct;

static int find_false_struct(const struct ts_btf *btf, const char *name, u32 *id, u32 *size)
{
	int err = ts_btf_find_struct(btf, name, id, size);

	in_false_struct = !strcmp(name, false_tag);
	if (!err && in_false_struct && !*false_member)
		*size += false_by;
	return err;
}

static int find_false_member(const struct ts_btf *btf, u32 id, const char *name,
			     struct ts_btf_member *member)
{
	int err = ts_btf_find_member(btf, id, name, member);

	if (!err && in_false_struct && !strcmp(name, false_member))
		member->offset += false_by;
	return err;
}

#define ts_btf_find_struct	find_false_struct
#define ts_btf_find_member	find_false_member

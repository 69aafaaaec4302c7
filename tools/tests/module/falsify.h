/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Included before the module's types.c, this makes the kernel's BTF seem wrong:
 *
 *   tag=STRUCT member=NAME by=BYTES   that member is somewhere else
 *   tag=STRUCT by=BYTES               that struct is larger
 */
#include <linux/module.h>
#include <linux/string.h>

#include "src/trace_stats/walk/host.h"

static char *false_tag = "", *false_member = "";
static int false_by;
module_param_named(tag, false_tag, charp, 0);
module_param_named(member, false_member, charp, 0);
module_param_named(by, false_by, int, 0);

int find_true_member(const char *type, const char *name, struct ts_member *member);

int ts_host_member(const char *type, const char *name, struct ts_member *member)
{
	int err = find_true_member(type, name, member);

	if (err || strcmp(type, false_tag) || strcmp(name ?: "", false_member))
		return err;
	if (name)
		member->offset += false_by;
	else
		member->size += false_by;
	return 0;
}

#define ts_host_member	find_true_member

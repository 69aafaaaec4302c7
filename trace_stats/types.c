// SPDX-License-Identifier: GPL-2.0
/*
 * The kernel's private types, from the BTF of the running kernel: no header has
 * them. This is the part of the walker's host that answers for them.
 */
#include <linux/mm.h>
#include <linux/slab.h>

#include "btf.h"
#include "trace_stats.h"
#include "walk/host.h"

static struct ts_btf btf;

/**
 * ts_check_prototype - make sure of a function before it is called
 * @name: Its name
 * @prototype: What we take it to be, as in ts_btf_find_function()
 *
 * The BTF may lack a function: old versions of pahole leave out all that ftrace
 * cannot trace. Then there is nothing to compare.
 *
 * Return: 0, or an error from ts_fail().
 */
int ts_check_prototype(const char *name, const char *prototype)
{
	char found[96] = "?";

	if (ts_btf_find_function(&btf, name, found, sizeof(found)) == -ENOENT ||
	    !strcmp(found, prototype))
		return 0;
	return ts_fail(-EOPNOTSUPP, "function %s is %s, and not %s; " TS_USE_SERIES, name, found,
		       prototype);
}

/**
 * ts_types_open - make the other functions of this file usable
 *
 * Return: 0, or an error from ts_fail(). Either way, call ts_types_close() later.
 */
int ts_types_open(void)
{
	const char *start, *stop, *lookup, *prototype;
	int err;

	err = ts_symbol("__start_BTF", start) ?: ts_symbol("__stop_BTF", stop);
	if (err)
		return err;

	if (stop > start) {
		btf.index = kvmalloc_array(TS_BTF_INDEX_SIZE(stop - start), sizeof(*btf.index),
					   GFP_KERNEL);
		if (!btf.index)
			return ts_fail(-ENOMEM, "no memory to index BTF; free some and try again");
	}
	if (!btf.index || ts_btf_open(&btf, start, stop - start, btf.index))
		return ts_fail(-EOPNOTSUPP, "cannot read the kernel's BTF; " TS_USE_SERIES);

	/* That one had to be called to get this far. */
	lookup = ts_lookup_function(&prototype);
	return ts_check_prototype(lookup, prototype);
}

/**
 * ts_types_close - undo ts_types_open()
 */
void ts_types_close(void)
{
	kvfree(btf.index);
}

/* The search for a struct goes through all types, and is most of the time of loading. */
static int find_struct(const char *type, u32 *id, u32 *size)
{
	static struct {
		const char	*type;
		u32		id, size;
		int		err;
	} known[128];
	unsigned int i = 0;

	while (i < ARRAY_SIZE(known) - 1 && known[i].type && strcmp(known[i].type, type))
		i++;
	if (!known[i].type || strcmp(known[i].type, type)) {
		known[i].type = type;
		known[i].err = ts_btf_find_struct(&btf, type, &known[i].id, &known[i].size);
	}
	*id = known[i].id;
	*size = known[i].size;
	return known[i].err;
}

int ts_host_member(const char *type, const char *name, struct ts_member *member)
{
	u32 id;
	int err;

	*member = (struct ts_member){ .kind = TS_STRUCT };
	err = find_struct(type, &id, &member->size);
	if (name)
		return err ?: ts_btf_find_member(&btf, id, name, member);
	return err == -ENOENT ? ts_btf_find_typedef(&btf, type, &member->size) : err;
}

int ts_host_constant(const char *name, u32 *value)
{
	return ts_btf_find_enumerator(&btf, name, value);
}

bool ts_host_has_function(const char *name)
{
	char unused;

	return ts_btf_find_function(&btf, name, &unused, 1) != -ENOENT;
}

// SPDX-License-Identifier: GPL-2.0
/*
 * The layout of the kernel's private structs, from the BTF of the running
 * kernel: no header has them. Usable only while the module loads.
 */
#include <linux/cpumask.h>
#include <linux/mm.h>
#include <linux/mutex.h>
#include <linux/slab.h>

#include "btf.h"
#include "types.h"

#define REMEDY	"this kernel needs the patch series"

static const struct {
	enum ts_btf_class	class;
	unsigned int		size;
} shapes[] = {
	[TS_INT]	 = { TS_BTF_INTEGER,	sizeof(int) },
	[TS_LONG]	 = { TS_BTF_INTEGER,	sizeof(long) },
	[TS_POINTER]	 = { TS_BTF_POINTER,	sizeof(void *) },
	[TS_ATOMIC]	 = { TS_BTF_STRUCT,	sizeof(atomic_t) },
	[TS_CPUMASK_VAR] = { IS_ENABLED(CONFIG_CPUMASK_OFFSTACK) ? TS_BTF_POINTER : TS_BTF_ARRAY,
			     sizeof(cpumask_var_t) },
	[TS_FLEX_ARRAY]	 = { TS_BTF_ARRAY,	0 },
	[TS_HLIST_HEAD]	 = { TS_BTF_STRUCT,	sizeof(struct hlist_head) },
	[TS_HLIST_NODE]	 = { TS_BTF_STRUCT,	sizeof(struct hlist_node) },
	[TS_LIST_HEAD]	 = { TS_BTF_STRUCT,	sizeof(struct list_head) },
	[TS_MUTEX]	 = { TS_BTF_STRUCT,	sizeof(struct mutex) },
	[TS_ANY_STRUCT]	 = { TS_BTF_STRUCT },
};

static struct ts_btf btf;

/**
 * ts_types_open - make the other functions of this file usable
 *
 * Return: 0, or an error from ts_fail().
 */
int ts_types_open(void)
{
	const char *start, *stop;
	u32 *index;
	int err;

	err = ts_symbol("__start_BTF", start) ?: ts_symbol("__stop_BTF", stop);
	if (err)
		return err;

	if (stop > start) {
		index = kvmalloc_array(TS_BTF_MAX_TYPES(stop - start), sizeof(*index), GFP_KERNEL);
		if (!index)
			return ts_fail(-ENOMEM, "no memory to index BTF; free some and try again");
		if (!ts_btf_open(&btf, start, stop - start, index))
			return 0;
		kvfree(index);
	}
	return ts_fail(-EOPNOTSUPP, "cannot read the kernel's BTF; " REMEDY);
}

/**
 * ts_types_close - undo ts_types_open()
 */
void ts_types_close(void)
{
	kvfree(btf.index);
	btf = (struct ts_btf){};
}

static const char *problem(int err)
{
	switch (err) {
	case -ENOENT:
		return "missing";
	case -ENOTUNIQ:
		return "ambiguous";
	default:
		return "of an unexpected type";
	}
}

static int find_member(u32 id, const struct ts_member *wanted)
{
	struct ts_btf_member found;
	int err;

	err = ts_btf_find_member(&btf, id, wanted->name, &found);
	if (err == -ENOENT && wanted->feature && !ts_has_symbol(wanted->feature))
		return 0;
	if (err)
		return err;

	if (found.class != shapes[wanted->type].class ||
	    (wanted->type != TS_ANY_STRUCT && found.size != shapes[wanted->type].size))
		return -EINVAL;

	*wanted->offset = found.offset;
	return 0;
}

/**
 * ts_struct - find the members of a struct
 * @tag: The name of the struct
 * @members: Those to find, ended by an empty entry; may be NULL
 * @size: Receives the size of the struct; may be NULL
 *
 * Return: 0, or an error from ts_fail().
 */
int ts_struct(const char *tag, const struct ts_member *members, unsigned int *size)
{
	u32 id, bytes;
	int err;

	err = ts_btf_find_struct(&btf, tag, &id, &bytes);
	if (err)
		return ts_fail(-EOPNOTSUPP, "struct %s is %s; " REMEDY, tag, problem(err));
	if (size)
		*size = bytes;

	for (; members && members->name; members++) {
		err = find_member(id, members);
		if (err)
			return ts_fail(-EOPNOTSUPP, "member %s of struct %s is %s; " REMEDY,
				       members->name, tag, problem(err));
	}
	return 0;
}

/**
 * ts_has_member - tell whether a struct has a member
 * @tag: The name of the struct
 * @name: The name of the member
 *
 * Return: true if ts_struct() would find it.
 */
bool ts_has_member(const char *tag, const char *name)
{
	struct ts_btf_member found;
	u32 id, size;

	return !ts_btf_find_struct(&btf, tag, &id, &size) &&
	       !ts_btf_find_member(&btf, id, name, &found);
}

/**
 * ts_enumerator - find a constant of an enum
 * @name: Its name
 * @value: Receives its value
 *
 * Return: 0, or -ENOENT or -ENOTUNIQ from ts_fail().
 */
int ts_enumerator(const char *name, unsigned int *value)
{
	int err = ts_btf_find_enumerator(&btf, name, value);

	return err ? ts_fail(err, "constant %s is %s; " REMEDY, name, problem(err)) : 0;
}

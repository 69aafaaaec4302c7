// SPDX-License-Identifier: GPL-2.0
/*
 * The kernel's types, from its BTF.
 */
#include <bpf/btf.h>
#include <errno.h>

#include "read/kernel/kernel.h"

/* Anonymous structs and unions are nested no deeper. */
#define MAX_NESTING	4

static struct btf *btf;

/*
 * libbpf finds a name by comparing it with all 130,000. These lists are of one kind
 * each, and have a hash beside each id.
 */
static struct names {
	struct named {
		uint32_t	hash, id;
	}	*list;
	size_t	count;
} structs, typedefs, enums, functions;

static const char *name_at(uint32_t offset)
{
	return btf__name_by_offset(btf, offset) ?: "";
}

/* The first bytes tell most names apart, and cost the least to look at. */
static uint32_t hash_of(const char *name)
{
	uint32_t hash = 0;

	for (int i = 0; i < 8 && name[i]; i++)
		hash = hash * 31 + name[i];
	return hash;
}

static struct names *list_for(const struct btf_type *type)
{
	if (btf_is_enum(type))
		return &enums;
	if (btf_is_func(type))
		return &functions;
	if (btf_is_typedef(type))
		return &typedefs;
	return btf_is_composite(type) && type->name_off ? &structs : NULL;
}

bool kernel_types_open(const char *path)
{
	btf = btf__parse_raw(path);
	for (uint32_t id = 1, count = btf ? btf__type_cnt(btf) : 0; id < count; id++) {
		const struct btf_type *type = btf__type_by_id(btf, id);
		struct names *names = list_for(type);

		if (names)
			*APPEND(names->list, names->count) =
				(struct named){ hash_of(name_at(type->name_off)), id };
	}
	return btf;
}

/* The next type of that name from @at on, as its id, or 0 */
static uint32_t next_named(const struct names *names, const char *name, size_t *at)
{
	uint32_t hash = hash_of(name);

	while (*at < names->count) {
		const struct named *named = &names->list[(*at)++];

		if (named->hash == hash &&
		    equal(name_at(btf__type_by_id(btf, named->id)->name_off), name))
			return named->id;
	}
	return 0;
}

static const struct btf_type *resolve(uint32_t id)
{
	int resolved = btf__resolve_type(btf, id);

	return resolved < 0 ? NULL : btf__type_by_id(btf, resolved);
}

static enum ts_kind kind_of(const struct btf_type *type)
{
	if (btf_is_enum(type) ||
	    (btf_is_int(type) && !btf_int_offset(type) && btf_int_bits(type) == 8 * type->size))
		return TS_INTEGER;
	if (btf_is_ptr(type))
		return TS_POINTER;
	if (btf_is_array(type))
		return TS_ARRAY;
	return btf_is_struct(type) ? TS_STRUCT : TS_OTHER;
}

/* NOLINTNEXTLINE(misc-no-recursion): no deeper than MAX_NESTING */
static int search(const struct btf_type *parent, const char *name, int depth,
		  struct ts_member *member)
{
	for (int i = 0; depth <= MAX_NESTING && i < btf_vlen(parent); i++) {
		const struct btf_member *raw = &btf_members(parent)[i];
		uint32_t bits = btf_member_bit_offset(parent, i);
		const struct btf_type *type;

		if (raw->name_off && !equal(name_at(raw->name_off), name))
			continue;
		type = resolve(raw->type);
		if (!type)
			return -EINVAL;
		if (raw->name_off) {
			bool whole = bits % 8 == 0 && !btf_member_bitfield_size(parent, i);

			*member = (struct ts_member){ bits / 8, btf__resolve_size(btf, raw->type),
						      whole ? kind_of(type) : TS_OTHER };
			return (u64)member->offset + member->size <= parent->size ? 0 : -EINVAL;
		}
		if (btf_is_composite(type) && !search(type, name, depth + 1, member)) {
			member->offset += bits / 8;
			return 0;
		}
	}
	return -ENOENT;
}

static int describe(uint32_t id, const char *name, struct ts_member *member)
{
	int64_t size = btf__resolve_size(btf, id);

	*member = (struct ts_member){ 0, size, TS_STRUCT };
	if (size < 0)
		return -EINVAL;
	return name ? search(btf__type_by_id(btf, id), name, 0, member) : 0;
}

/* pahole can leave several copies of a struct. They count as one if they agree. */
int kernel_member(const char *type, const char *name, struct ts_member *member)
{
	size_t at = 0, typedef_at = 0;
	uint32_t id = next_named(&structs, type, &at);
	struct ts_member other;
	int err;

	if (!id && !name)
		id = next_named(&typedefs, type, &typedef_at);
	if (!id)
		return -ENOENT;

	err = describe(id, name, member);
	while ((id = next_named(&structs, type, &at))) {
		if (describe(id, name, &other) != err || other.offset != member->offset ||
		    other.size != member->size)
			return -ENOTUNIQ;
	}
	return err;
}

int kernel_constant(const char *name, uint32_t *value)
{
	int result = -ENOENT;

	for (size_t at = 0; at < enums.count; at++) {
		const struct btf_type *type = btf__type_by_id(btf, enums.list[at].id);

		for (const struct btf_enum *each = btf_enum(type);
		     each < btf_enum(type) + btf_vlen(type); each++) {
			const char *found = name_at(each->name_off);

			if (*found != *name || !equal(found, name))
				continue;
			if (!result && *value != (uint32_t)each->val)
				return -ENOTUNIQ;
			*value = each->val;
			result = 0;
		}
	}
	return result;
}

bool kernel_has_function(const char *name)
{
	size_t at = 0;

	return next_named(&functions, name, &at);
}

// SPDX-License-Identifier: GPL-2.0
/*
 * Finding what the kernel does not export. Usable only while the module loads.
 *
 * Static symbols can share a name, and we must not take the wrong one.
 * kallsyms_on_each_match_symbol() shows them all. A kernel without it has only
 * kallsyms_lookup_name(), which gives the first, so there we look for namesakes
 * by asking sprint_symbol() about one address after another.
 */
#include <linux/jhash.h>
#include <linux/kallsyms.h>
#include <linux/kprobes.h>
#include <linux/mm.h>
#include <linux/sched.h>
#include <linux/static_call.h>
#include <linux/string.h>

#include "compat.h"
#include "trace_stats.h"

typedef int (each_match_t)(int (*fn)(void *, unsigned long), const char *name, void *data);
typedef unsigned long (lookup_name_t)(const char *name);

DEFINE_STATIC_CALL_NULL(ts_each_match, each_match_t);
DEFINE_STATIC_CALL_NULL(ts_lookup_name, lookup_name_t);

#define EACH_MATCH	"kallsyms_on_each_match_symbol"
#define LOOKUP_NAME	"kallsyms_lookup_name"

#define NAME_HASHES	BIT(24)

/* The hashes of all names, so that only a suspect needs a walk of its own */
static unsigned long *seen_once, *seen_twice;

struct matches {
	unsigned long	addr;
	int		count;
};

struct place {
	char		name[KSYM_SYMBOL_LEN];
	unsigned long	offset, size;
	bool		in_module;
};

/* The text is "name+0x4/0x80", then " [module]" if there is one. */
static bool locate(unsigned long addr, struct place *place)
{
	char *rest;

	sprint_symbol(place->name, addr);
	place->in_module = strchr(place->name, '[');
	rest = strchrnul(place->name, '+');
	if (sscanf(rest, "+%lx/%lx", &place->offset, &place->size) != 2)
		return false;
	*rest = '\0';
	return place->offset < place->size;
}

static u32 name_hash(const char *name)
{
	return jhash(name, strlen(name), 0) % NAME_HASHES;
}

static __ts_caller unsigned long lookup_name(const char *name)
{
	return static_call(ts_lookup_name)(name);
}

/* Count the symbols called @name, or with no @name fill in the hashes. -1 on failure. */
static int walk_symbols(const char *name)
{
	unsigned long addr = lookup_name("_stext"), end = lookup_name("_end");
	static struct place place;
	int count = 0;

	/* Some architectures leave out the marks at the very end. */
	if (!end)
		end = lookup_name("__bss_stop");
	if (!addr || addr >= end)
		return -1;

	for (; addr < end; addr += place.size - place.offset) {
		if (!locate(addr, &place))
			return -1;
		if (name)
			count += !strcmp(place.name, name);
		else if (__test_and_set_bit(name_hash(place.name), seen_once))
			__set_bit(name_hash(place.name), seen_twice);
		cond_resched();
	}
	return count;
}

static int count_match(void *data, unsigned long addr)
{
	struct matches *matches = data;

	matches->addr = addr;
	matches->count++;
	return 0;
}

static struct matches find_symbol_matches(const char *name)
{
	struct matches matches = {};
	static struct place place;

	if (!seen_once) {
		static_call(ts_each_match)(count_match, name, &matches);
		return matches;
	}

	matches.addr = lookup_name(name);
	locate(matches.addr, &place);
	matches.count = matches.addr && !place.in_module;
	if (matches.count && test_bit(name_hash(name), seen_twice))
		matches.count = max(walk_symbols(name), 1);
	return matches;
}

/**
 * ts_find_symbol - find the address of a symbol of the kernel proper
 * @name: Its name
 * @addr: Receives the address
 *
 * Return: 0, or -ENOENT or -ENOTUNIQ unless exactly one has that name.
 */
int ts_find_symbol(const char *name, unsigned long *addr)
{
	struct matches matches = find_symbol_matches(name);

	*addr = matches.addr;
	if (matches.count == 1)
		return 0;
	return matches.count ? -ENOTUNIQ : -ENOENT;
}

/**
 * ts_has_symbol - tell whether the kernel proper has a symbol
 * @name: Its name
 *
 * Return: true if there is at least one.
 */
bool ts_has_symbol(const char *name)
{
	return find_symbol_matches(name).count;
}

/* The same as ts_find_symbol(), with an error from ts_fail() */
int __ts_symbol(const char *name, unsigned long *addr)
{
	int err = ts_find_symbol(name, addr);

	if (err)
		return ts_fail(-EOPNOTSUPP, "symbol %s is %s; " TS_USE_SERIES, name,
			       err == -ENOENT ? "missing" : "ambiguous");
	return 0;
}

/**
 * ts_lookup_function - tell which of the kernel's functions finds the symbols
 * @prototype: Receives what we take that to be, as for ts_btf_find_function()
 *
 * Return: Its name.
 */
const char *ts_lookup_function(const char **prototype)
{
	*prototype = seen_once ? TS_LONG "(1*)" : "4(function*,1*,void*)";
	return seen_once ? LOOKUP_NAME : EACH_MATCH;
}

/* Registering a kprobe looks its symbol up. This one is disabled, so no code is patched. */
static void *probe_for(const char *name)
{
	struct kprobe probe = { .symbol_name = name, .flags = KPROBE_FLAG_DISABLED };
	static struct place place;
	void *addr;
	int err;

	err = register_kprobe(&probe);
	if (err) {
		ts_fail(err, "a kprobe cannot find %s (error %d); use the patch series", name, err);
		return NULL;
	}
	addr = probe.addr;
	unregister_kprobe(&probe);

	/* The probe is placed after an ENDBR. */
	if (locate((unsigned long)addr, &place))
		return addr - place.offset;
	ts_fail(-EINVAL, "cannot tell where %s starts; " TS_USE_SERIES, name);
	return NULL;
}

/**
 * ts_symbols_open - make the other functions of this file usable
 *
 * Return: 0, or an error from ts_fail().
 */
int ts_symbols_open(void)
{
	void *function = probe_for(EACH_MATCH);

	if (function) {
		static_call_update(ts_each_match, (each_match_t *)function);
		return 0;
	}

	function = probe_for(LOOKUP_NAME);
	if (!function)
		return -EOPNOTSUPP;
	static_call_update(ts_lookup_name, (lookup_name_t *)function);

	seen_once = kvzalloc(2 * NAME_HASHES / BITS_PER_BYTE, GFP_KERNEL);
	if (!seen_once)
		return ts_fail(-ENOMEM, "no memory to index the symbols; free some and try again");
	seen_twice = seen_once + BITS_TO_LONGS(NAME_HASHES);
	if (!walk_symbols(NULL))
		return 0;

	ts_symbols_close();
	return ts_fail(-EOPNOTSUPP, "cannot list the symbols; " TS_USE_SERIES);
}

/**
 * ts_symbols_close - undo ts_symbols_open()
 */
void ts_symbols_close(void)
{
	kvfree(seen_once);
	seen_once = NULL;
}

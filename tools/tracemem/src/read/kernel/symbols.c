// SPDX-License-Identifier: GPL-2.0
/*
 * The symbols of the kernel proper, from /proc/kallsyms. There are 200,000, so only a
 * hash of each name is kept.
 */
#include <errno.h>

#include "read/kernel/kernel.h"

static struct symbol {
	u64	hash, address;
} *symbols;
static size_t nr_symbols;

/* FNV-1a */
static u64 hash_of(const char *name)
{
	u64 hash = 0xcbf29ce484222325;

	while (*name)
		hash = (hash ^ (unsigned char)*name++) * 0x100000001b3;
	return hash;
}

/* "ffffffff81000000 T name", and then " [module]". Return false at the end of what we need. */
static bool add_symbol(char *line)
{
	char *type = strchr(line, ' '), *name, *end;
	u64 address;

	if (!type++ || !*type || type[1] != ' ')
		return false;
	name = type + 2;
	end = name + strcspn(name, "\t\n");
	if (*end == '\t')
		return false;

	/* Half of all lines are the padding before a function, or belong to exports. */
	if (after(name, "__pfx_") || after(name, "__ks") || after(name, "__cfi_"))
		return true;

	/* Only a per-CPU variable can really be at 0. */
	address = strtoull(line, NULL, 16);
	if (!address)
		return *type != 'T' && *type != 't';

	/* Link-time optimization adds this to a static name. */
	*(strstr(name, ".llvm.") ?: end) = '\0';
	*APPEND(symbols, nr_symbols) = (struct symbol){ hash_of(name), address };
	return true;
}

static void read_symbols(const char *root)
{
	char *path = format("%s/proc/kallsyms", root), *line = NULL;
	FILE *file = fopen(path, "re");
	size_t size = 0;

	while (file && getline(&line, &size, file) > 0 && add_symbol(line))
		;
	if (file)
		fclose(file);
	free(line);
	free(path);
}

int kernel_symbol(const char *root, const char *name, u64 *address)
{
	u64 hash = hash_of(name);
	static bool tried;
	int result = -ENOENT;

	if (!tried)
		read_symbols(root);
	tried = true;

	for (size_t i = 0; i < nr_symbols; i++) {
		if (symbols[i].hash != hash)
			continue;
		if (!result)
			return -ENOTUNIQ;
		*address = symbols[i].address;
		result = 0;
	}
	return nr_symbols ? result : -EACCES;
}

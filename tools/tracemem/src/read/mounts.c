// SPDX-License-Identifier: GPL-2.0
/*
 * The table of mounts. Unlike /proc/mounts, mountinfo tells a bind mount of one
 * directory from a whole file system, and is there under subset=pid.
 */
#include <sys/sysmacros.h>

#include "base/text.h"
#include "base/words.h"
#include "read/mounts.h"

/* "8:1" */
bool parse_dev(const char *text, int base, dev_t *dev)
{
	char *end;
	unsigned long high = strtoul(text, &end, base);

	if (*end != ':')
		return false;
	*dev = makedev(high, strtoul(end + 1, NULL, base));
	return true;
}

/* This cuts up *@text, which may be NULL. */
bool next_mount(char **text, struct mount *mount)
{
	for (char *line; *text && (line = next_line(text));) {
		char *word[5], *rest = split_words(line, word, 5);

		rest = rest ? strstr(rest, " - ") : NULL;
		if (!rest || !parse_dev(word[2], 10, &mount->dev))
			continue;
		rest += strlen(" - ");
		text_from_octal(word[3]);
		text_from_octal(word[4]);
		mount->root = word[3];
		mount->point = word[4];
		mount->type = next_word(&rest) ?: "";
		return true;
	}
	return false;
}

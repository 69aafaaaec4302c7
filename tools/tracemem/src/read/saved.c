// SPDX-License-Identifier: GPL-2.0
/*
 * A file that was saved, mailed or edited on its way here. Text from a live
 * kernel never comes this way.
 */
#include <iconv.h>

#include "base/words.h"
#include "read/saved.h"

#define BYTE_ORDER_MARK	"\xef\xbb\xbf"

/* UCS-2 is all of UTF-16 that we need, and a static glibc has it built in. */
static char *from_utf16(char *bytes, size_t *len)
{
	iconv_t codec = iconv_open("UTF-8", bytes[0] == '\xff' ? "UCS-2LE" : "UCS-2BE");
	size_t room = 2 * *len, left = *len;
	char *text = need(calloc(room + 1, 1)), *in = bytes, *out = text;

	if ((intptr_t)codec != -1) {
		iconv(codec, &in, &left, &out, &room);
		iconv_close(codec);
	}
	*len = left ? SIZE_MAX : (size_t)(out - text);
	free(bytes);
	return text;
}

/* Take over @len bytes and a NUL. Return them trimmed, or NULL if they are no text. */
char *saved_text(char *bytes, size_t len)
{
	char *text = after(bytes, "\xff\xfe") || after(bytes, "\xfe\xff") ?
		     from_utf16(bytes, &len) : bytes;

	if (strlen(text) != len) {
		free(text);
		return NULL;
	}
	if (after(text, BYTE_ORDER_MARK))
		memset(text, ' ', strlen(BYTE_ORDER_MARK));
	/* Old Windows tools end a file with ^Z. */
	for (char *end = text; (end = strpbrk(end, "\r\x1a"));)
		*end = '\n';
	trim_lines(text);
	return text;
}

/* SPDX-License-Identifier: GPL-2.0 */
#ifndef TRACEMEM_BASE_WORDS_H
#define TRACEMEM_BASE_WORDS_H

#include "base/util.h"

#define BLANKS	" \t"
#define DIGITS	"0123456789"

/* 16 PiB. Larger sizes are damage, and refusing them keeps sums from overflowing. */
#define MAX_KB	(1ULL << 44)

/* These cut the text up. */
void trim_lines(char *text);
char *next_line(char **text);
char *next_word(char **line);
char *split_words(char *line, char **words, int count);

/* These move past what they find, and the blanks before it. */
bool take(const char **text, const char *word);
bool take_number(const char **text, u64 limit, u64 *value);

/* These return false for text that is not of their form. */
bool parse_number(const char *text, u64 limit, u64 *value);
bool parse_size(const char *text, u64 *bytes);
bool parse_percent(const char *text, double *percent);
bool parse_seconds(const char *text, double *seconds);
bool parse_field(const char *text, const char *name, u64 *value);

#endif

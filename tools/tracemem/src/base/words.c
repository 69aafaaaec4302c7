// SPDX-License-Identifier: GPL-2.0
/*
 * Lines, words and numbers out of text.
 */
#include <ctype.h>
#include <strings.h>

#include "base/words.h"

/* Leave no blanks around a line, no empty line and no newline at the end. */
void trim_lines(char *text)
{
	char *rest = text, *out = text;

	do {
		char *line = strsep(&rest, "\n");
		size_t len;

		line += strspn(line, BLANKS);
		len = strlen(line);
		while (len && strchr(BLANKS, line[len - 1]))
			len--;
		if (len && out != text)
			*out++ = '\n';
		memmove(out, line, len);
		out += len;
	} while (rest);
	*out = '\0';
}

/* Unlike strtok_r(), this leaves *@text a string with every C library. */
static char *next_piece(char **text, const char *separators)
{
	char *start = *text + strspn(*text, separators), *end = start + strcspn(start, separators);

	*text = end + !!*end;
	*end = '\0';
	return end == start ? NULL : start;
}

char *next_line(char **text)
{
	return next_piece(text, "\n");
}

char *next_word(char **line)
{
	return next_piece(line, BLANKS);
}

/* Cut off the first @count words, and return the rest, or NULL if there are fewer. */
char *split_words(char *line, char **words, int count)
{
	for (int i = 0; i < count; i++) {
		words[i] = next_word(&line);
		if (!words[i])
			return NULL;
	}
	return line + strspn(line, " ");
}

/* Decimal always: "010" is ten. */
bool take_number(const char **text, u64 limit, u64 *value)
{
	const char *s = *text + strspn(*text, BLANKS);

	if (!isdigit((unsigned char)*s))
		return false;
	for (*value = 0; isdigit((unsigned char)*s); s++) {
		if (__builtin_mul_overflow(*value, 10, value) ||
		    __builtin_add_overflow(*value, *s - '0', value))
			return false;
	}
	*text = s;
	return *value <= limit;
}

bool take(const char **text, const char *word)
{
	const char *rest = after(*text + strspn(*text, BLANKS), word);

	if (rest)
		*text = rest;
	return rest;
}

bool parse_number(const char *text, u64 limit, u64 *value)
{
	return text && take_number(&text, limit, value) && !*text;
}

/* Digits with an optional fraction: strtod() alone would take "nan" and "0x1". */
static bool take_decimal(const char **text, double *value)
{
	const char *s = *text + strspn(*text, BLANKS);
	size_t len = strspn(s, DIGITS);
	char *end;

	if (s[len] == '.')
		len += 1 + strspn(s + len + 1, DIGITS);
	*value = strtod(s, &end);
	*text = end + strspn(end, BLANKS);
	return len && end == s + len;
}

/* 512M, 512mb, "1.5 GiB". Units are powers of 1024, however they are spelt. */
bool parse_size(const char *text, u64 *bytes)
{
	static const char units[] = "kmgtp";
	const char *unit;
	double value;

	if (!take_decimal(&text, &value))
		return false;
	unit = *text ? strchr(units, tolower((unsigned char)*text)) : NULL;
	if (unit) {
		value *= (double)(1ULL << 10 * (unit - units + 1));
		text += text[1] == 'i' || text[1] == 'I' ? 2 : 1;
	}
	text += *text == 'b' || *text == 'B';
	if (text[strspn(text, BLANKS)] || value > (double)(MAX_KB * 1024))
		return false;
	*bytes = (u64)value;
	return true;
}

/* 5%, "0.5 %" */
bool parse_percent(const char *text, double *percent)
{
	double value;

	if (!take_decimal(&text, &value) || !take(&text, "%") || text[strspn(text, BLANKS)] ||
	    value > 100)
		return false;
	*percent = value;
	return true;
}

/* 30, 30s, 30secs, 500ms, "5 minutes", 1.5h; from a millisecond to a year. */
bool parse_seconds(const char *text, double *seconds)
{
	static const struct {
		const char	*names[5];
		double		seconds;
	} units[] = {
		{ { "ms", "msec", "msecs", "millisecond", "milliseconds" }, 0.001 },
		{ { "s", "sec", "secs", "second", "seconds" }, 1 },
		{ { "m", "min", "mins", "minute", "minutes" }, 60 },
		{ { "h", "hr", "hrs", "hour", "hours" }, 3600 },
		{ { "d", "day", "days" }, 86400 },
	};
	double value;
	size_t len;

	if (!take_decimal(&text, &value) || value > 1e12)
		return false;
	len = strcspn(text, BLANKS);
	*seconds = len ? 0 : value;
	for (size_t i = 0; i < ARRAY_SIZE(units); i++) {
		for (size_t j = 0; j < ARRAY_SIZE(units[i].names) && units[i].names[j]; j++) {
			if (strlen(units[i].names[j]) == len &&
			    !strncasecmp(text, units[i].names[j], len))
				*seconds = value * units[i].seconds;
		}
	}
	return !text[len + strspn(text + len, BLANKS)] && *seconds >= 0.001 &&
	       *seconds <= 366 * 86400;
}

/* The number on the line "NAME: 123" or "NAME: 123 kB". */
bool parse_field(const char *text, const char *name, u64 *value)
{
	while (*text) {
		if (take(&text, name) && take(&text, ":")) {
			if (!take_number(&text, MAX_KB, value))
				return false;
			take(&text, "kB");
			return !*text || *text == '\n';
		}
		text = strchrnul(text, '\n');
		text += !!*text;
	}
	return false;
}

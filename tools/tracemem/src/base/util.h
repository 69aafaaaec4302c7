/* SPDX-License-Identifier: GPL-2.0 */
#ifndef TRACEMEM_UTIL_H
#define TRACEMEM_UTIL_H

#include <inttypes.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ARRAY_SIZE(a)		(sizeof(a) / sizeof((a)[0]))
#define DIV_ROUND_UP(n, d)	(((n) + (d) - 1) / (d))

#define PRINTF_LIKE(n)		__attribute__((format(printf, (n), (n) + 1)))
#define NORETURN		__attribute__((noreturn))

/* Gives a zeroed element at the end of a heap array, which may move. */
#define APPEND(array, count) \
	((array) = grow((array), (count), sizeof(*(array))), &(array)[(count)++])

#define SWAP(a, b) \
	do { typeof(a) swapped = (a); (a) = (b); (b) = swapped; } while (0)

typedef uint64_t u64;

/* A list that owns its strings */
struct strings {
	char	**list;
	size_t	count;
};

void *need(void *allocated);
void *grow(void *array, size_t count, size_t size);
char *vformat(const char *fmt, va_list args) __attribute__((format(printf, 1, 0)));
char *format(const char *fmt, ...) PRINTF_LIKE(1);
void append(char **string, const char *separator, const char *fmt, ...) PRINTF_LIKE(3);
void sort(void *array, size_t count, size_t size, int (*compare)(const void *, const void *));
void strings_add(struct strings *strings, char *string);
void strings_sort(struct strings *strings);
bool strings_have(const struct strings *sorted, const char *string);
void strings_free(struct strings *strings);

static inline char *copy(const char *string)
{
	return need(strdup(string));
}

static inline bool equal(const char *a, const char *b)
{
	return strcmp(a, b) == 0;
}

/* What follows @prefix in @string, or NULL if it starts otherwise. */
static inline const char *after(const char *string, const char *prefix)
{
	size_t len = strlen(prefix);

	return strncmp(string, prefix, len) == 0 ? string + len : NULL;
}

static inline bool ends_with(const char *string, const char *suffix)
{
	size_t len = strlen(string);

	return len >= strlen(suffix) && equal(string + len - strlen(suffix), suffix);
}

static inline const char *plural(u64 count)
{
	return count == 1 ? "" : "s";
}

/* Subtraction that stops at 0. */
static inline u64 less(u64 a, u64 b)
{
	return a > b ? a - b : 0;
}

static inline u64 power_of_two(u64 least)
{
	return least > 1 ? 2ULL << (63 - __builtin_clzll(least - 1)) : least;
}

static inline int order(u64 a, u64 b)
{
	return (a > b) - (a < b);
}

#endif

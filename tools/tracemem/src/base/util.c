// SPDX-License-Identifier: GPL-2.0
/*
 * Allocation that does not return failure.
 */
#include "base/util.h"

void *need(void *allocated)
{
	if (!allocated) {
		fputs("tracemem: out of memory; free some and try again\n", stderr);
		exit(EXIT_FAILURE);
	}
	return allocated;
}

/* The capacity is the next power of two, so that it need not be stored. */
void *grow(void *array, size_t count, size_t size)
{
	if (!(count & (count - 1)))
		array = need(reallocarray(array, count ? 2 * count : 1, size));
	memset((char *)array + count * size, 0, size);
	return array;
}

char *vformat(const char *fmt, va_list args)
{
	char *string;

	return need(vasprintf(&string, fmt, args) < 0 ? NULL : string);
}

char *format(const char *fmt, ...)
{
	va_list args;
	char *string;

	va_start(args, fmt);
	string = vformat(fmt, args);
	va_end(args);
	return string;
}

/* Extend a heap string, which starts as NULL. */
void append(char **string, const char *separator, const char *fmt, ...)
{
	char *head = *string, *tail;
	va_list args;

	va_start(args, fmt);
	tail = vformat(fmt, args);
	va_end(args);
	*string = format("%s%s%s", head ?: "", head ? separator : "", tail);
	free(head);
	free(tail);
}

/* qsort() must not be given the NULL of an empty array. */
void sort(void *array, size_t count, size_t size, int (*compare)(const void *, const void *))
{
	if (count)
		qsort(array, count, size, compare);
}

void strings_add(struct strings *strings, char *string)
{
	*APPEND(strings->list, strings->count) = string;
}

static int compare_strings(const void *left, const void *right)
{
	return strcmp(*(char *const *)left, *(char *const *)right);
}

/* Each string is kept once. */
void strings_sort(struct strings *strings)
{
	size_t kept = 0;

	sort(strings->list, strings->count, sizeof(*strings->list), compare_strings);
	for (size_t i = 0; i < strings->count; i++) {
		if (kept && equal(strings->list[kept - 1], strings->list[i]))
			free(strings->list[i]);
		else
			strings->list[kept++] = strings->list[i];
	}
	strings->count = kept;
}

bool strings_have(const struct strings *sorted, const char *string)
{
	return sorted->count &&
	       bsearch(&string, sorted->list, sorted->count, sizeof(string), compare_strings);
}

void strings_free(struct strings *strings)
{
	while (strings->count)
		free(strings->list[--strings->count]);
	free(strings->list);
	strings->list = NULL;
}

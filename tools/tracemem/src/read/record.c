// SPDX-License-Identifier: GPL-2.0
/*
 * The files that a capture will have. They are gathered in memory and written at
 * the end, so that an instance that vanished leaves no half of itself.
 */
#include "read/record.h"

void capture_add(struct capture *capture, const char *path, const char *text)
{
	if (capture)
		*APPEND(capture->files, capture->count) =
			(struct captured){ copy(path), copy(text) };
}

size_t capture_mark(const struct capture *capture)
{
	return capture ? capture->count : 0;
}

/* Forget what was added since capture_mark() gave @mark. */
void capture_rewind(struct capture *capture, size_t mark)
{
	while (capture && capture->count > mark) {
		capture->count--;
		free(capture->files[capture->count].path);
		free(capture->files[capture->count].text);
	}
}

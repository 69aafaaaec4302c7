// SPDX-License-Identifier: GPL-2.0
/*
 * The history that "tracemem watch" keeps.
 */
#include "model/samples.h"

void samples_init(struct samples *samples, size_t size)
{
	*samples = (struct samples){ .kb = need(calloc(size, sizeof(u64))), .size = size };
}

void samples_add(struct samples *samples, u64 kb)
{
	samples->kb[samples->taken++ % samples->size] = kb;
	if (kb > samples->peak_kb)
		samples->peak_kb = kb;
}

/* The largest of the samples numbered from @first to before @end. */
static u64 highest(const struct samples *samples, u64 first, u64 end)
{
	u64 kb = 0;

	for (; first < end; first++) {
		/* NOLINTNEXTLINE(clang-analyzer-core.DivideZero): a ring has a size. */
		u64 sample = samples->kb[first % samples->size];

		if (sample > kb)
			kb = sample;
	}
	return kb;
}

/*
 * Oldest first, scaled from the lowest sample to the highest. If there are more
 * samples than @width, each character shows the highest of several.
 */
char *samples_sparkline(const struct samples *samples, size_t width, bool unicode)
{
	static const char *const levels[2][8] = {
		{ "_", ".", "-", ":", "=", "+", "*", "#" },
		{ "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█" },
	};
	u64 count = samples->taken < samples->size ? samples->taken : samples->size;
	u64 first = samples->taken - count, high = highest(samples, first, samples->taken);
	char *line = need(calloc(width + 1, strlen(levels[1][0]))), *end = line;
	u64 low = high;

	for (u64 i = 0; i < count; i++) {
		if (samples->kb[i] < low)
			low = samples->kb[i];
	}
	if (width > count)
		width = count;
	for (u64 i = 0; i < width; i++) {
		u64 end_of_group = first + (i + 1) * count / width;
		u64 kb = highest(samples, first + i * count / width, end_of_group);

		end = stpcpy(end, levels[unicode][DIV_ROUND_UP((kb - low) * 7, (high - low) ?: 1)]);
	}
	return line;
}

// SPDX-License-Identifier: GPL-2.0
/*
 * Escaping, sizes as they are printed, and the ring of samples.
 */
#include "base/text.h"
#include "model/samples.h"
#include "unit.h"

static void escaping(void)
{
	EXPECT_TEXT(text_terminal("é\033[2J\n\xff"), "é\\x1b[2J\\x0a\\xff");
	EXPECT_TEXT(text_terminal("\\x0a"), "\\x5cx0a");
	/* CSI, an overlong slash and a surrogate */
	EXPECT_TEXT(text_utf8("\xc2\x9b\xc0\xaf\xed\xa0\x80"),
		    "\\xc2\\x9b\\xc0\\xaf\\xed\\xa0\\x80");
	EXPECT_TEXT(text_utf8((char[]){ '\xe2', '\x80', '\xae', 0 }), "\\xe2\\x80\\xae");
	/* Cut short, past U+10FFFF, and the last that is not */
	EXPECT_TEXT(text_utf8("\xe6\xbc"), "\\xe6\\xbc");
	EXPECT_TEXT(text_utf8("\xf4\x90\x80\x80"), "\\xf4\\x90\\x80\\x80");
	EXPECT_TEXT(text_utf8("\xf4\x8f\xbf\xbfé"), "\xf4\x8f\xbf\xbfé");
	EXPECT_TEXT(text_label("a\"b\\c\nd\t"), "a\\\"b\\\\c\\nd\\\\x09");
	EXPECT_TEXT(text_shell("/a/b_1"), "/a/b_1");
	EXPECT_TEXT(text_shell("/a $(b)"), "'/a $(b)'");
	EXPECT_TEXT(text_shell("/'%\n/"), "\"$(printf '/\\047\\045\\012/')\"");
	EXPECT(text_width("a漢é") == 4 && text_fit("a漢é", 2) == 1);
}

static void printed_sizes(void)
{
	EXPECT_TEXT(text_size(0), "0");
	EXPECT_TEXT(text_size(1023), "1023K");
	EXPECT_TEXT(text_size(398208), "388.9M");
	EXPECT_TEXT(text_size(1023 * 1024ULL), "1.0G");
	EXPECT_TEXT(text_size(5ULL << 30), "5.0T");
	EXPECT_TEXT(text_size(UINT64_MAX), "16.0Z");
	EXPECT_TEXT(text_duration(0.25), "0.25 s");
	EXPECT_TEXT(text_duration(9000), "2.5 h");
}

static void ring_of_samples(void)
{
	struct samples samples;

	samples_init(&samples, 4);
	samples_add(&samples, 900);
	EXPECT_TEXT(samples_sparkline(&samples, 80, false), "_");
	for (u64 kb = 10; kb <= 17; kb++)
		samples_add(&samples, kb == 15 ? 7 : kb);
	/* 14, 7, 16 and 17 are left. */
	EXPECT_TEXT(samples_sparkline(&samples, 80, true), "▆▁██");
	EXPECT_TEXT(samples_sparkline(&samples, 2, false), "+#");
	EXPECT(samples.peak_kb == 900);
	free(samples.kb);
}

void test_text(void)
{
	RUN(escaping);
	RUN(printed_sizes);
	RUN(ring_of_samples);
}

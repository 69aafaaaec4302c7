/* SPDX-License-Identifier: GPL-2.0 */
#ifndef TRACEMEM_PARSE_H
#define TRACEMEM_PARSE_H

#include "keys.h"

/* 16 PiB. Larger sizes are damage, and refusing them keeps sums from overflowing. */
#define MAX_KB		(1ULL << 44)
#define MAX_CPUS	8192

/* per_cpu/cpuN/stats, in the order of its lines */
enum {
	STAT_ENTRIES,
	STAT_OVERRUN,
	STAT_COMMIT_OVERRUN,
	STAT_BYTES,
	STAT_OLDEST_TS,
	STAT_NOW_TS,
	STAT_DROPPED,
	STAT_READ,
	NR_STATS
};

struct stats {
	u64	value[NR_STATS];
	bool	in_usecs;	/* else the clock counts ticks of unknown length */
};

struct buffer_size {
	u64	kb;
	u64	expanded_kb;	/* 0 unless the buffer waits for its first use */
	bool	uneven;		/* "X" */
};

struct row {
	char		*name;
	struct usage	usage;
};

/*
 * These return false for text that is not of their form. Those that take a
 * plain char * cut it up. All but the first three expect cleaned text.
 */
bool parse_clean(char *bytes, size_t len);
bool parse_size(const char *text, u64 *bytes);
bool parse_seconds(const char *text, double *seconds);

char *next_line(char **text);
char *next_word(char **line);
bool parse_number(const char *text, u64 limit, u64 *value);
bool parse_field(const char *text, const char *name, u64 *value);
bool parse_buffer_size(const char *text, struct buffer_size *size);
bool parse_stats(char *text, struct stats *stats);
bool parse_usage(char *text, struct usage *usage);
bool parse_rows(char *text, struct row **rows, size_t *count);
bool parse_cpu_list(const char *text, bool cpus[MAX_CPUS]);
bool parse_header_page(const char *text, u64 *header, u64 *size);
bool parse_zoneinfo(char *text, u64 *pages);

#endif

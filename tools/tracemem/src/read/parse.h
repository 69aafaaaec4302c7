/* SPDX-License-Identifier: GPL-2.0 */
#ifndef TRACEMEM_PARSE_H
#define TRACEMEM_PARSE_H

#include "base/words.h"
#include "model/report.h"

#define MAX_CPUS	8192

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
 * These take trimmed text, and return false if it is not of their form. Those
 * that take a plain char * cut it up.
 */
bool parse_buffer_size(const char *text, struct buffer_size *size);
bool parse_stats(char *text, struct stats *stats);
bool parse_usage(char *text, struct usage *usage);
bool parse_rows(char *text, struct row **rows, size_t *count);
bool parse_cpu_list(const char *text, bool cpus[MAX_CPUS]);
bool parse_header_page(const char *text, u64 *header, u64 *size);
bool parse_zoneinfo(char *text, u64 *pages);
bool parse_vmap_stacks(const char *text);

#endif

/* SPDX-License-Identifier: GPL-2.0 */
#ifndef TRACEMEM_COMMANDS_H
#define TRACEMEM_COMMANDS_H

#include "report.h"

enum output { OUTPUT_TEXT, OUTPUT_JSON, OUTPUT_PROMETHEUS };
enum unit { UNIT_HUMAN, UNIT_KB, UNIT_BYTES };

struct options {
	const char	*sysroot;
	const char	*columns;
	char		**instances;
	size_t		nr_instances;
	enum output	output;
	enum unit	unit;
	bool		raw;
	bool		no_headings;
	bool		summary;
	bool		has_max;
	u64		max_bytes;
	double		seconds;	/* 0 unless given */
	double		interval;
	u64		count;		/* 0 for no end */
	u64		samples;
};

void show_instances(const struct report *report, const struct options *opts);
void show_cpus(const struct report *report, const struct options *opts);
void show_lost(struct source *src, const struct report *report, const struct options *opts);
void show_advice(const struct report *report, const struct options *opts);
enum status watch(struct source *src, const struct options *opts);

void list_instance_columns(void);
void list_cpu_columns(void);

/* verdict.c */
void print_headline(const struct report *report, const struct options *opts);
void print_limits(const struct report *report, const struct options *opts);
size_t report_limits(const struct report *report, const char *limits[]);
enum status check_max(const struct report *report, const struct options *opts);

#define MAX_LIMITS	4

#endif

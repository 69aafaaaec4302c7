// SPDX-License-Identifier: GPL-2.0
/*
 * What processes hold. A live scan (scan.c) gives the same text that a capture
 * keeps, so that both are read by one parser. Its lines are:
 *
 *	open|mapped PID COMM INSTANCE FILE
 *	perf|bpf PID COMM KB
 *	pss KB
 *	vmap_stacks 0|1
 *	hidden COUNT
 *	end
 */
#include "base/text.h"
#include "base/words.h"
#include "read/read.h"
#include "read/record.h"
#include "read/scan.h"

#define PROCESSES	"/processes"

/* Each name is in quotes, since a process may have an empty one. */
static const char *next_name(char **line)
{
	char *word = next_word(line);
	size_t len = word ? strlen(word) : 0;

	if (len < 2 || word[0] != '"' || word[len - 1] != '"')
		return NULL;
	word[len - 1] = '\0';
	text_from_octal(word + 1);
	return word + 1;
}

static bool next_process(char **line, int *pid, const char **comm)
{
	u64 number;

	if (!parse_number(next_word(line), INT32_MAX, &number))
		return false;
	*pid = (int)number;
	*comm = next_name(line);
	return *comm;
}

static bool parse_record(char *line, struct procs *procs)
{
	const char *kind = next_word(&line);
	u64 flag = 0;

	if (!kind)
		return false;
	if (equal(kind, "open") || equal(kind, "mapped")) {
		struct holder *holder = APPEND(procs->holders, procs->nr_holders);

		holder->mapped = equal(kind, "mapped");
		if (!next_process(&line, &holder->pid, &holder->comm))
			return false;
		holder->instance = next_name(&line);
		holder->file = next_name(&line);
		return holder->instance && holder->file;
	}
	if (equal(kind, "perf") || equal(kind, "bpf")) {
		struct ring *ring = APPEND(procs->rings, procs->nr_rings);

		ring->bpf = equal(kind, "bpf");
		return next_process(&line, &ring->pid, &ring->comm) &&
		       parse_number(line, MAX_KB, &ring->kb);
	}
	if (equal(kind, "pss")) {
		procs->has_pss = true;
		return parse_number(line, MAX_KB, &procs->pss_kb);
	}
	if (equal(kind, "hidden"))
		return parse_number(line, INT32_MAX, &procs->hidden);
	if (equal(kind, "vmap_stacks")) {
		if (!parse_number(line, 1, &flag))
			return false;
		procs->vmap_stacks = flag;
	}
	if (equal(kind, "end"))
		procs->scanned = true;
	return true;
}

/* @procs takes over @text, also when that is damaged. */
bool procs_parse(char *text, struct procs *procs)
{
	*procs = (struct procs){ .text = text };
	for (char *line = next_line(&text); line; line = next_line(&text)) {
		if (!parse_record(line, procs))
			return false;
	}
	procs_sort_holders(procs);
	return procs->scanned;
}

void procs_read(struct source *src, unsigned int what, struct procs *procs)
{
	char *text;

	if (src->kind == SOURCE_LIVE) {
		text = scan_processes(src, what);
		capture_add(src->capture, PROCESSES, text);
	} else {
		text = source_read(src, PROCESSES);
	}
	if (!text && src->kind == SOURCE_TREE)
		*procs = (struct procs){};
	else if (!text || !procs_parse(text, procs))
		source_bad(src, PROCESSES);
}

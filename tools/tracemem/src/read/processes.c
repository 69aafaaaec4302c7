// SPDX-License-Identifier: GPL-2.0
/*
 * What processes hold. A live scan (scan.c) gives the same text that a capture
 * keeps, so that both are read by one parser. Its lines are:
 *
 *	open|mapped PID COMM INSTANCE FILE [SERVICE]
 *	TRACER PID COMM KB|- [NAME]
 *	pss|perf_vmalloc KB
 *	vmap_stacks|averaged|namespaced|unlisted 0|1
 *	hidden COUNT
 *	end
 */
#include "base/text.h"
#include "base/words.h"
#include "model/tracers.h"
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

static bool parse_holder(char *line, bool mapped, struct procs *procs)
{
	struct holder *holder = APPEND(procs->holders, procs->nr_holders);

	holder->mapped = mapped;
	if (!next_process(&line, &holder->pid, &holder->comm))
		return false;
	holder->instance = next_name(&line);
	holder->file = next_name(&line);
	holder->service = next_name(&line) ?: "";
	return holder->instance && holder->file;
}

static bool parse_owner(char *line, enum tracer tracer, struct procs *procs)
{
	struct owner *owner = APPEND(procs->owners, procs->nr_owners);
	const char *size;

	*owner = (struct owner){ .tracer = tracer, .count = 1 };
	if (!next_process(&line, &owner->pid, &owner->comm))
		return false;
	size = next_word(&line);
	owner->name = next_name(&line) ?: "";
	owner->unsized = size && equal(size, "-");
	return owner->unsized || parse_number(size, MAX_KB, &owner->kb);
}

static bool *find_flag(const char *kind, struct procs *procs)
{
	return equal(kind, "vmap_stacks") ? &procs->vmap_stacks :
	       equal(kind, "averaged") ? &procs->averaged :
	       equal(kind, "namespaced") ? &procs->namespaced :
	       equal(kind, "unlisted") ? &procs->unlisted : NULL;
}

static bool parse_record(char *line, struct procs *procs)
{
	const char *kind = next_word(&line);
	bool *flag = kind ? find_flag(kind, procs) : NULL;
	u64 value;

	if (!kind)
		return false;
	if (equal(kind, "open") || equal(kind, "mapped"))
		return parse_holder(line, equal(kind, "mapped"), procs);
	if (tracer_find(kind) >= 0)
		return parse_owner(line, tracer_find(kind), procs);
	if (equal(kind, "pss")) {
		procs->has_pss = true;
		return parse_number(line, MAX_KB, &procs->pss_kb);
	}
	if (equal(kind, "perf_vmalloc"))
		return parse_number(line, MAX_KB, &procs->perf_vmalloc_kb);
	if (equal(kind, "hidden"))
		return parse_number(line, INT32_MAX, &procs->hidden);
	if (flag) {
		if (!parse_number(line, 1, &value))
			return false;
		*flag = value;
	}
	procs->scanned |= equal(kind, "end");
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
	procs_sort(procs);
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
	if (!text && src->kind == SOURCE_TREE) {
		text = copy("unlisted 1\nend\n");
		capture_add(src->capture, PROCESSES, text);
	}
	if (!text || !procs_parse(text, procs))
		source_bad(src, PROCESSES);
}

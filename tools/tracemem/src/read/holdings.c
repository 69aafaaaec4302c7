// SPDX-License-Identifier: GPL-2.0
/*
 * Holdings as text, written and parsed. The scan of /proc gives the same text
 * that a capture keeps, so that one parser reads both. Its lines are:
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
#include "read/finder.h"
#include "read/read.h"

static void put_name(FILE *out, const char *name)
{
	char *text = text_octal(name, "/_-.:@");

	fprintf(out, " \"%s\"", text);
	free(text);
}

void put_holder(struct process *process, const char *kind, const char *instance, const char *file)
{
	FILE *out = process->scan->out;

	fprintf(out, "%s %d", kind, process->pid);
	put_name(out, process_comm(process));
	put_name(out, instance);
	put_name(out, file);
	put_name(out, process_service(process));
	fputc('\n', out);
}

void put_owner(struct scan *scan, enum tracer tracer, int pid, const char *comm, u64 kb,
	       const char *name)
{
	fprintf(scan->out, "%s %d", tracer_kinds[tracer].name, pid);
	put_name(scan->out, comm);
	if (kb == UNSIZED)
		fputs(" -", scan->out);
	else
		fprintf(scan->out, " %" PRIu64, kb);
	if (*name)
		put_name(scan->out, name);
	fputc('\n', scan->out);
}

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

static bool parse_holder(char *line, bool mapped, struct holdings *holdings)
{
	struct holder *holder = APPEND(holdings->holders, holdings->nr_holders);

	holder->mapped = mapped;
	if (!next_process(&line, &holder->pid, &holder->comm))
		return false;
	holder->instance = next_name(&line);
	holder->file = next_name(&line);
	holder->service = next_name(&line) ?: "";
	return holder->instance && holder->file;
}

static bool parse_owner(char *line, enum tracer tracer, struct holdings *holdings)
{
	struct owner *owner = APPEND(holdings->owners, holdings->nr_owners);
	const char *size;

	*owner = (struct owner){ .tracer = tracer, .count = 1 };
	if (!next_process(&line, &owner->pid, &owner->comm))
		return false;
	size = next_word(&line);
	owner->name = next_name(&line) ?: "";
	owner->unsized = size && equal(size, "-");
	return owner->unsized || parse_number(size, MAX_KB, &owner->kb);
}

static bool *find_flag(const char *kind, struct holdings *holdings)
{
	return equal(kind, "vmap_stacks") ? &holdings->vmap_stacks :
	       equal(kind, "averaged") ? &holdings->averaged :
	       equal(kind, "namespaced") ? &holdings->namespaced :
	       equal(kind, "unlisted") ? &holdings->unlisted : NULL;
}

static bool parse_record(char *line, struct holdings *holdings)
{
	const char *kind = next_word(&line);
	bool *flag = kind ? find_flag(kind, holdings) : NULL;
	u64 value;

	if (!kind)
		return false;
	if (equal(kind, "open") || equal(kind, "mapped"))
		return parse_holder(line, equal(kind, "mapped"), holdings);
	if (tracer_find(kind) >= 0)
		return parse_owner(line, tracer_find(kind), holdings);
	if (equal(kind, "pss")) {
		holdings->has_pss = true;
		return parse_number(line, MAX_KB, &holdings->pss_kb);
	}
	if (equal(kind, "perf_vmalloc"))
		return parse_number(line, MAX_KB, &holdings->perf_vmalloc_kb);
	if (equal(kind, "hidden"))
		return parse_number(line, INT32_MAX, &holdings->hidden);
	if (flag) {
		if (!parse_number(line, 1, &value))
			return false;
		*flag = value;
	}
	holdings->scanned |= equal(kind, "end");
	return true;
}

/* @holdings takes over @text, also when that is damaged. */
bool holdings_parse(char *text, struct holdings *holdings)
{
	*holdings = (struct holdings){ .text = text };
	for (char *line = next_line(&text); line; line = next_line(&text)) {
		if (!parse_record(line, holdings))
			return false;
	}
	holdings_sort(holdings);
	return holdings->scanned;
}

// SPDX-License-Identifier: GPL-2.0
/*
 * Writing a step down: its commands, for any POSIX shell, and what blocks them.
 */
#include "model/advice/planner.h"

#define MAX_BLOCKERS	5

/* What is returned is good until the next step is begun. */
struct advice *begin_step(const struct planner *p, enum safety risk, const char *action,
			  const char *title, int64_t frees_kb)
{
	struct steps *steps = risk == SAFE ? &p->plan->safe : &p->plan->risky;
	struct advice *advice = APPEND(steps->list, steps->count);

	*advice = (struct advice){
		.action = action, .inst = p->inst, .title = copy(title), .frees_kb = frees_kb,
	};
	return advice;
}

/* Takes over @reason, which may have any bytes. */
void keep(const struct planner *p, char *reason)
{
	*APPEND(p->plan->kept, p->plan->nr_kept) = (struct kept){ p->inst, text_utf8(reason) };
	free(reason);
}

/* A directory keeps its last slash, in case the name ends in a newline. */
char *shell_path(const struct planner *p, const char *file)
{
	char *path = !p->inst || equal(p->inst->name, "/") ?
		     format("%s/%s", p->report->mount, file) :
		     format("%s/instances/%s/%s", p->report->mount, p->inst->name, file);
	char *word = text_shell(path);

	free(path);
	return word;
}

char *command_on(const struct planner *p, const char *command, const char *file)
{
	char *path = shell_path(p, file), *line = format("%s %s", command, path);

	free(path);
	return line;
}

char *write_to(const struct planner *p, const char *value, const char *file)
{
	char *word = text_shell(value), *command = format("echo %s >", word);
	char *line = command_on(p, command, file);

	free(command);
	free(word);
	return line;
}

char *write_number(const struct planner *p, u64 value, const char *file)
{
	char text[24];

	snprintf(text, sizeof(text), "%" PRIu64, value);
	return write_to(p, text, file);
}

/* Opening @file makes an iterator, which disables resizing until it is closed. */
static bool blocks(const struct holder *holder, const char *file)
{
	const char *slash = strrchr(holder->file, '/');

	return holder->mapped || equal(slash ? slash + 1 : holder->file, file);
}

/* One line for each process. */
void add_blockers(struct advice *advice, const char *file)
{
	const struct instance *inst = advice->inst;
	size_t count = 0;
	int last = 0;

	for (size_t i = 0; i < inst->nr_holders; i++) {
		const struct holder *holder = &inst->holders[i];
		char *bytes;

		if (!blocks(holder, file) || holder->pid == last)
			continue;
		last = holder->pid;
		if (count++ >= MAX_BLOCKERS)
			continue;
		bytes = holder_label(holder);
		append(&bytes, " ", "has %s %s", holder->file, holder->mapped ? "mapped" : "open");
		strings_add(&advice->blockers, text_utf8(bytes));
		free(bytes);
	}
	if (count > MAX_BLOCKERS)
		strings_add(&advice->blockers, format("and %zu more", count - MAX_BLOCKERS));
}

// SPDX-License-Identifier: GPL-2.0
/*
 * The processes that hold instances: one line each, whatever it holds.
 */
#include "view/figure.h"

/* On Android, every app has the top level's trace_marker open. */
#define MAX_SHOWN	10

enum { PID, COMMAND, SERVICE, POD, CONTAINER };

static const struct figure who_list[] = {
	[PID]		= { NULL, KIND_NUMBER, 0, "pid", NULL, NULL },
	[COMMAND]	= { NULL, KIND_TEXT, 0, "command", NULL, NULL },
	[SERVICE]	= { NULL, KIND_TEXT, 0, "service", NULL, NULL },
	[POD]		= { NULL, KIND_TEXT, 0, "pod", NULL, NULL },
	[CONTAINER]	= { NULL, KIND_TEXT, 0, "container", NULL, NULL },
};

static struct value get_of_who(int index, const void *thing)
{
	const struct who *who = thing;
	const char *text = index == SERVICE ? who->service :
			   index == POD ? who->pod : who->container;

	if (index == PID)
		return number_value(who->pid);
	if (index == COMMAND)
		return text_value(who->pid ? who->comm : NULL);
	return text_value(*text ? text : NULL);
}

json_t *put_who(json_t *object, const struct who *who)
{
	return put_figures(object, &(struct figures)FIGURES(who_list, get_of_who), who);
}

struct hold {
	const struct holder	*holder;
	size_t			place;		/* of its instance, from the largest */
};

/* A process's line names its largest instance, and there a mapping before an open file. */
static int compare_within(const void *left, const void *right)
{
	const struct hold *a = left, *b = right;

	return order(a->holder->who.pid, b->holder->who.pid) ?: order(a->place, b->place) ?:
	       order(b->holder->mapped, a->holder->mapped) ?:
	       strcmp(a->holder->file, b->holder->file);
}

struct line {
	struct hold	first;
	size_t		files, instances;
};

static int compare_lines(const void *left, const void *right)
{
	const struct line *a = left, *b = right;

	return order(a->first.place, b->first.place) ?: compare_within(&a->first, &b->first);
}

static size_t find_lines(const struct report *report, struct line **lines)
{
	size_t nr_holds = 0, count = 0;
	struct hold *holds = NULL;
	struct line *line = NULL;

	for_each_instance(inst, report) {
		for (size_t i = 0; i < inst->nr_holders; i++)
			*APPEND(holds, nr_holds) =
				(struct hold){ &inst->holders[i], inst - report->instances };
	}
	sort(holds, nr_holds, sizeof(*holds), compare_within);
	for (size_t i = 0; i < nr_holds; i++) {
		if (!line || line->first.holder->who.pid != holds[i].holder->who.pid) {
			line = APPEND(*lines, count);
			line->first = holds[i];
		}
		line->instances += !line->files++ || holds[i].place != holds[i - 1].place;
	}
	free(holds);
	sort(*lines, count, sizeof(**lines), compare_lines);
	return count;
}

static void print_line(const struct line *line)
{
	const struct holder *holder = line->first.holder;
	char *bytes = who_label(&holder->who);

	append(&bytes, " ", "holds %s", equal(holder->instance, "/") ? "the top level" :
	       holder->instance);
	if (line->instances > 1)
		append(&bytes, " ", "and %zu more", line->instances - 1);
	append(&bytes, ": ", "%s %s", holder->file, holder->mapped ? "mapped" : "open");
	if (line->files > 1)
		append(&bytes, ", ", "%zu files in all", line->files);
	print_wrapped(" - ", bytes);
	free(bytes);
}

void print_holders(const struct report *report)
{
	struct line *lines = NULL;
	size_t count = find_lines(report, &lines);

	if (count)
		puts("\nHolders:");
	for (size_t i = 0; i < count && i < MAX_SHOWN; i++)
		print_line(&lines[i]);
	if (count > MAX_SHOWN)
		printf(" - and %zu more; --json lists all\n", count - MAX_SHOWN);
	free(lines);
}

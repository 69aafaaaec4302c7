// SPDX-License-Identifier: GPL-2.0
/*
 * "tracemem advise": print the plan.
 */
#include "base/text.h"
#include "base/words.h"
#include "model/advice.h"
#include "view/json.h"
#include "view/table.h"

static void put_strings(json_t *object, const char *name, const struct strings *strings)
{
	json_t *array = put_array(object, name);

	for (size_t i = 0; i < strings->count; i++)
		add_string(array, strings->list[i]);
}

static void put_advice(json_t *object, const struct advice *advice)
{
	put_string(object, "action", advice->action);
	put_name(object, "instance", advice->inst ? advice->inst->name : NULL);
	put_strings(object, "commands", &advice->commands);
	put_signed(object, "frees_kb", advice->frees_kb);
	put_string(object, "destroys", advice->destroys);
	put_strings(object, "blocked_by", &advice->blockers);
	put_strings(object, "undo", &advice->undo);
	put_string(object, "note", advice->note);
}

static void put_history(json_t *object, const struct history *history, double seconds)
{
	put_name(object, "instance", history->inst->name);
	if (history->bytes_per_second <= 0)
		return;
	put_real(object, "bytes_per_second", history->bytes_per_second);
	put_real(object, "seconds", history->seconds);
	put_real(object, "wanted_seconds", seconds);
	put_number(object, "wanted_size_kb", history->wanted_size_kb);
	put_number(object, "wanted_cost_kb", history->wanted_cost_kb);
}

static void show_json(const struct report *report, const struct plan *plan)
{
	json_t *root = begin_json(report), *array = put_array(root, "advice");

	for (size_t i = 0; i < plan->nr_advice; i++)
		put_advice(add_object(array), &plan->advice[i]);
	array = put_array(root, "history");
	for (size_t i = 0; i < plan->nr_history; i++)
		put_history(add_object(array), &plan->history[i], plan->seconds);
	put_strings(root, "hints", &plan->hints);
	print_json(root, false);
}

static void print_text(const char *label, const char *bytes)
{
	char *text = text_terminal(bytes);

	print_wrapped(label, text);
	free(text);
}

/* Never folded, so that they can be pasted. */
static void print_commands(const char *label, const struct strings *commands)
{
	for (size_t i = 0; i < commands->count; i++)
		printf("%s%s\n", label, commands->list[i]);
}

static void print_advice(size_t number, const struct advice *advice, const struct options *opts)
{
	char *label = format("%zu. ", number), *title = copy(advice->title);
	char *size = size_cell(opts, llabs(advice->frees_kb));

	if (advice->inst && equal(advice->inst->name, "/"))
		append(&title, " ", "the top level");
	else if (advice->inst)
		append(&title, " ", "'%s'", advice->inst->name);
	putchar('\n');
	print_text(label, title);
	print_commands("   run:      ", &advice->commands);
	print_wrapped(advice->frees_kb < 0 ? "   costs:    " : "   frees:    ", size);
	print_wrapped("   destroys: ", advice->destroys);
	for (size_t i = 0; i < advice->blockers.count; i++)
		print_wrapped("   blocked:  ", advice->blockers.list[i]);
	if (!advice->blockers.count)
		print_wrapped("   blocked:  ", "by nothing seen");
	print_commands("   undo:     ", &advice->undo);
	if (advice->note)
		print_wrapped("   note:     ", advice->note);
	free(size);
	free(title);
	free(label);
}

static void print_history(const struct plan *plan, const struct options *opts)
{
	static const struct column columns[] = {
		{ .name = "INSTANCE" }, { .name = "MAIN", .right = true },
		{ .name = "FILLS/S", .right = true }, { .name = "HOLDS", .right = true },
		{ .name = "WANTED", .right = true }, { .name = "PER-CPU", .right = true },
		{ .name = "COST", .right = true },
	};
	struct table table = TABLE(opts, columns, 0);

	for (size_t i = 0; i < plan->nr_history; i++) {
		const struct history *history = &plan->history[i];
		double kb = history->bytes_per_second / 1024;
		u64 whole_kb = kb < MAX_KB ? (u64)kb : MAX_KB;
		char *name = copy(history->inst->name);
		char *now = size_cell(opts, history->inst->usage.kb[KEY_BUFFERS]);

		if (kb <= 0)
			TABLE_ROW(&table, name, now, copy("-"), copy("unknown"), NULL, NULL, NULL);
		else
			TABLE_ROW(&table, name, now,
				  kb < 1 ? copy("<1K") : size_cell(opts, whole_kb),
				  text_duration(history->seconds), text_duration(plan->seconds),
				  size_cell(opts, history->wanted_size_kb),
				  size_cell(opts, history->wanted_cost_kb));
	}
	puts("\nHistory of what is recording, at the rate of its busiest CPU:\n");
	table_print(&table);
}

static void show_text(const struct report *report, const struct plan *plan,
		      const struct options *opts)
{
	print_headline(report, opts);
	if (plan->nr_advice)
		puts("Nothing below has been done. Each figure assumes the steps before it.");
	else
		puts("There is no command that would free much.");
	for (size_t i = 0; i < plan->nr_advice; i++)
		print_advice(i + 1, &plan->advice[i], opts);
	if (plan->nr_history)
		print_history(plan, opts);
	for (size_t i = 0; i < plan->hints.count; i++) {
		putchar('\n');
		print_wrapped("", plan->hints.list[i]);
	}
	print_limits(report, opts);
}

void show_advice(const struct report *report, const struct options *opts)
{
	struct plan plan;

	plan_make(report, opts->seconds, &plan);
	if (opts->output == OUTPUT_JSON)
		show_json(report, &plan);
	else
		show_text(report, &plan, opts);
	plan_free(&plan);
}

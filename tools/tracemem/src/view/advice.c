// SPDX-License-Identifier: GPL-2.0
/*
 * "tracemem advise": print the plan.
 */
#include "base/text.h"
#include "base/words.h"
#include "model/advice.h"
#include "view/figure.h"

static void put_advice(json_t *object, const struct advice *advice)
{
	put_string(object, "action", advice->action);
	put_name(object, "instance", advice->inst ? advice->inst->name : NULL);
	put_strings(object, "commands", &advice->commands);
	put_signed(object, "frees_kb", advice->frees_kb);
	put_bool(object, "rough", advice->rough);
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

	for (size_t i = 0; i < plan->safe.count; i++)
		put_advice(add_object(array), &plan->safe.list[i]);
	array = put_array(root, "risky");
	for (size_t i = 0; i < plan->risky.count; i++)
		put_advice(add_object(array), &plan->risky.list[i]);
	array = put_array(root, "kept");
	for (size_t i = 0; i < plan->nr_kept; i++) {
		json_t *object = add_object(array);

		put_name(object, "instance", plan->kept[i].inst->name);
		put_string(object, "reason", plan->kept[i].reason);
	}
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

static void print_paragraph(const char *text)
{
	putchar('\n');
	print_wrapped("", text);
}

/* Never folded, so that they can be pasted. */
static void print_commands(const char *label, const struct strings *commands)
{
	for (size_t i = 0; i < commands->count; i++)
		printf("%s%s\n", label, commands->list[i]);
}

static char *instance_title(const struct instance *inst)
{
	return equal(inst->name, "/") ? copy("the top level") : format("'%s'", inst->name);
}

/* Scripts pick out the lines with "run:", so a risky command must never have that @verb. */
static void print_advice(size_t number, const char *verb, const struct advice *advice,
			 const struct options *opts)
{
	char *label = format("%zu. ", number), *title = copy(advice->title);
	char *size = size_cell(opts, llabs(advice->frees_kb));

	if (advice->inst) {
		char *name = instance_title(advice->inst);

		append(&title, " ", "%s", name);
		free(name);
	}
	if (advice->rough && opts->unit == UNIT_HUMAN)
		append(&size, ", ", "roughly");
	putchar('\n');
	print_text(label, title);
	print_commands(verb, &advice->commands);
	print_wrapped(advice->frees_kb < 0 ? "   costs:    " : "   frees:    ", size);
	print_wrapped("   destroys: ", advice->destroys);
	for (size_t i = 0; i < advice->blockers.count; i++)
		print_wrapped("   blocked:  ", advice->blockers.list[i]);
	print_commands("   undo:     ", &advice->undo);
	if (advice->note)
		print_wrapped("   note:     ", advice->note);
	free(size);
	free(title);
	free(label);
}

static void print_history(const struct plan *plan, const struct options *opts)
{
	static const struct figure columns[] = {
		{ .column = "INSTANCE" }, { .column = "MAIN", .kind = KIND_NUMBER, .spare = 2 },
		{ .column = "FILLS/S", .kind = KIND_NUMBER, .spare = 4 },
		{ .column = "HOLDS", .kind = KIND_NUMBER },
		{ .column = "WANTED", .kind = KIND_NUMBER, .spare = 1 },
		{ .column = "PER-CPU", .kind = KIND_NUMBER, .spare = 3 },
		{ .column = "COST", .kind = KIND_NUMBER },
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
	print_paragraph("History of what is recording, at the rate of its busiest CPU:");
	putchar('\n');
	table_print(&table);
}

static void print_kept(const struct plan *plan)
{
	if (plan->nr_kept)
		print_paragraph("LEFT ALONE");
	for (size_t i = 0; i < plan->nr_kept; i++) {
		char *name = instance_title(plan->kept[i].inst), *text = text_terminal(name);

		append(&text, ": ", "%s", plan->kept[i].reason);
		print_wrapped(" - ", text);
		free(text);
		free(name);
	}
}

static void show_text(const struct report *report, const struct plan *plan,
		      const struct options *opts)
{
	size_t number = 0;

	print_headline(report, opts);
	print_wrapped("", plan->safe.count || plan->risky.count ?
		      "Nothing below has been done. Each figure assumes the steps before it." :
		      plan->nr_kept ? "There is no command to give." :
				      "There is no command that would free much.");
	if (plan->safe.count)
		print_paragraph("SAFE: these cost nobody a recording.");
	for (size_t i = 0; i < plan->safe.count; i++)
		print_advice(++number, "   run:      ", &plan->safe.list[i], opts);
	if (plan->risky.count)
		print_paragraph("RISKY: each of these destroys something that someone may want.");
	for (size_t i = 0; i < plan->risky.count; i++)
		print_advice(++number, "   if sure:  ", &plan->risky.list[i], opts);
	print_kept(plan);
	if (plan->nr_history)
		print_history(plan, opts);
	for (size_t i = 0; i < plan->hints.count; i++)
		print_paragraph(plan->hints.list[i]);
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

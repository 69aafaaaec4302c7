// SPDX-License-Identifier: GPL-2.0
/*
 * "tracemem watch": one sample, on a screen or as a line.
 */
#include <time.h>
#include <unistd.h>

#include "base/text.h"
#include "model/changes.h"
#include "view/figure.h"

#define SHOWN_ON_SCREEN	12
#define SHOWN_IN_LINE	4
#define LINE_SPARKS	20
#define CLEAR_SCREEN	"\033[H\033[J"

static char *change_cell(const struct options *opts, int64_t kb)
{
	char *size = signed_size_cell(opts, kb), *cell = format("%s%s", kb > 0 ? "+" : "", size);

	free(size);
	return cell;
}

static void print_owned(const char *label, char *text)
{
	printf("%s%s", label, text);
	free(text);
}

static void draw(const struct watcher *w, const struct report *now, const struct changes *changes)
{
	static const struct figure columns[] = {
		{ .column = "SINCE THE START" }, { .column = "CHANGE", .kind = KIND_NUMBER },
		{ .column = "NOW", .kind = KIND_NUMBER },
	};
	struct table table = TABLE(w->opts, columns, 0);

	fputs(CLEAR_SCREEN, stdout);
	print_headline(now, w->opts);
	print_owned("\ncurrent ", size_cell(w->opts, now->usage.total));
	print_owned(", peak ", size_cell(w->opts, w->samples.peak_kb));
	printf(" at %s\n", w->peak_time);
	print_owned("", samples_sparkline(&w->samples, screen_width(), text_locale_is_utf8()));
	puts(changes->count ? "\n" : "\n\nNothing has changed since the start.");
	for (size_t i = 0; i < changes->count && i < SHOWN_ON_SCREEN; i++) {
		const struct change *change = &changes->list[i];

		TABLE_ROW(&table,
			  format("%s%s", change->is_instance ? "instance " : "", change->name),
			  change_cell(w->opts, change->kb), size_cell(w->opts, change->now_kb));
	}
	table_print(&table);
	if (changes->count > SHOWN_ON_SCREEN)
		printf("and %zu more\n", changes->count - SHOWN_ON_SCREEN);
}

static void print_line(const struct watcher *w, const struct report *now,
		       const struct changes *changes)
{
	printf("%s source=%s", w->time, origin_name(now->origin));
	print_owned(" current=", size_cell(w->opts, now->usage.total));
	print_owned(" peak=", size_cell(w->opts, w->samples.peak_kb));
	print_owned(" ", samples_sparkline(&w->samples, LINE_SPARKS, text_locale_is_utf8()));
	for (size_t i = 0; i < changes->count && i < SHOWN_IN_LINE; i++) {
		const struct change *change = &changes->list[i];

		/* In octal, as the kernel has them, so that a name is one word. */
		print_owned(change->is_instance ? " instance:" : " ",
			    text_octal(change->name, "/_-."));
		print_owned("=", change_cell(w->opts, change->kb));
	}
	puts(changes->count > SHOWN_IN_LINE ? " ..." : "");
}

static void print_json_line(const struct watcher *w, const struct report *now,
			    const struct changes *changes)
{
	json_t *root = begin_json(now), *array;

	put_string(root, "time", w->time);
	put_number(root, "peak_kb", w->samples.peak_kb);
	array = put_array(root, "changes");
	for (size_t i = 0; i < changes->count; i++) {
		json_t *object = add_object(array);

		put_name(object, changes->list[i].is_instance ? "instance" : "use",
			 changes->list[i].name);
		put_signed(object, "change_kb", changes->list[i].kb);
	}
	print_json(root, true);
}

static void record(struct watcher *w, const struct report *now)
{
	time_t seconds = time(NULL);
	struct tm tm;

	strftime(w->time, sizeof(w->time), "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&seconds, &tm));
	if (!w->samples.taken || now->usage.total > w->samples.peak_kb)
		memcpy(w->peak_time, w->time, sizeof(w->time));
	samples_add(&w->samples, now->usage.total);
}

void show_sample(struct watcher *w, const struct report *first, const struct report *previous,
		 const struct report *now)
{
	bool screen = w->opts->output == OUTPUT_TEXT && isatty(STDOUT_FILENO) &&
		      !equal(getenv("TERM") ?: "", "dumb");
	struct changes changes = changes_between(screen ? first : previous, now);

	record(w, now);
	if (screen)
		draw(w, now, &changes);
	else if (w->opts->output == OUTPUT_JSON)
		print_json_line(w, now, &changes);
	else
		print_line(w, now, &changes);
	free(changes.list);
	flush_output();
}

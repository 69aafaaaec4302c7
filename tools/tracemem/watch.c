// SPDX-License-Identifier: GPL-2.0
/*
 * "tracemem watch". It keeps the ring, the first report and the previous one,
 * so its memory does not grow with time.
 */
#include <errno.h>
#include <time.h>
#include <unistd.h>

#include "json.h"
#include "samples.h"
#include "table.h"
#include "text.h"

#define NSEC_PER_SEC	1000000000LL
#define SHOWN_ON_SCREEN	12
#define SHOWN_IN_LINE	4
#define LINE_SPARKS	20
#define CLEAR_SCREEN	"\033[H\033[J"

struct change {
	const char	*name;
	bool		is_instance;	/* else a key */
	int64_t		kb;
	u64		now_kb;
};

struct changes {
	struct change	*list;	/* the largest growth first */
	size_t		count;
};

struct watcher {
	const struct options	*opts;
	struct samples		samples;
	char			time[32];
	char			peak_time[32];
};

static void note(struct changes *changes, const char *name, bool is_instance, u64 old, u64 now)
{
	if (old != now)
		*APPEND(changes->list, changes->count) =
			(struct change){ name, is_instance, (int64_t)now - (int64_t)old, now };
}

static int compare_changes(const void *left, const void *right)
{
	const struct change *a = left, *b = right;

	if (a->kb != b->kb)
		return a->kb > b->kb ? -1 : 1;
	return order(b->is_instance, a->is_instance) ?: strcmp(a->name, b->name);
}

/* The instances of both reports are in the order of their names. */
static struct changes compare(const struct report *old, const struct report *now)
{
	struct changes changes = {};
	size_t i = 0, j = 0;

	for (int key = 0; key < MAX_KEYS; key++)
		note(&changes, key_name(key), false, old->usage.kb[key], now->usage.kb[key]);
	while (i < old->nr_instances || j < now->nr_instances) {
		const struct instance *a = &old->instances[i], *b = &now->instances[j];
		int place = i == old->nr_instances ? 1 : j == now->nr_instances ? -1 :
			    strcmp(a->name, b->name);

		note(&changes, place < 0 ? a->name : b->name, true,
		     place <= 0 ? a->usage.total : 0, place >= 0 ? b->usage.total : 0);
		i += place <= 0;
		j += place >= 0;
	}
	sort(changes.list, changes.count, sizeof(*changes.list), compare_changes);
	return changes;
}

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
	static const struct column columns[] = {
		{ .name = "SINCE THE START" }, { .name = "CHANGE", .right = true },
		{ .name = "NOW", .right = true },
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

static void show(const struct watcher *w, const struct report *first,
		 const struct report *previous, const struct report *now)
{
	bool screen = w->opts->output == OUTPUT_TEXT && isatty(STDOUT_FILENO) &&
		      !equal(getenv("TERM") ?: "", "dumb");
	struct changes changes = compare(screen ? first : previous, now);

	if (screen)
		draw(w, now, &changes);
	else if (w->opts->output == OUTPUT_JSON)
		print_json_line(w, now, &changes);
	else
		print_line(w, now, &changes);
	free(changes.list);
	flush_output();
}

static int64_t monotonic_ns(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return now.tv_sec * NSEC_PER_SEC + now.tv_nsec;
}

/* Keep the pace, but make up for no time that was lost. Return the new @due. */
static int64_t pause_after(int64_t due, double interval)
{
	int64_t now = monotonic_ns();
	struct timespec until;

	due += (int64_t)(interval * NSEC_PER_SEC);
	if (due < now)
		return now;
	until = (struct timespec){ (time_t)(due / NSEC_PER_SEC), (long)(due % NSEC_PER_SEC) };
	while (clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &until, NULL) == EINTR)
		;
	return due;
}

enum status watch(struct source *src, const struct options *opts)
{
	struct report first = {}, previous = {}, now;
	struct watcher w = { .opts = opts };
	int64_t due = monotonic_ns();
	enum status status;

	samples_init(&w.samples, opts->samples);
	for (;;) {
		report_read(src, 0, &now);
		report_sort_by_name(&now);
		if (!w.samples.taken)
			first = now;
		record(&w, &now);
		show(&w, &first, w.samples.taken > 2 ? &previous : &first, &now);
		status = check_max(&now, opts);
		report_free(&previous);
		if (w.samples.taken > 1)
			previous = now;
		if (status != STATUS_OK || w.samples.taken == opts->count)
			break;
		due = pause_after(due, opts->interval);
	}
	report_free(&previous);
	report_free(&first);
	free(w.samples.kb);
	return status;
}

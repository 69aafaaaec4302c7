// SPDX-License-Identifier: GPL-2.0
/*
 * Walking the running kernel, into the text that btf.h describes.
 */
#include "base/text.h"
#include "read/btf/btf.h"
#include "read/btf/host.h"
#include "read/kernel/kernel.h"

#define BUFFER_KEYS	(TS_BIT(BUFFERS) | TS_BIT(SNAPSHOT))
#define INSTANCE_KEYS	(BUFFER_KEYS | TS_BIT(METADATA) | TS_BIT(PERSISTENT) | TS_BIT(BACKUP))
#define CPU_KEYS	(BUFFER_KEYS | TS_BIT(OTHER_BUFFERS) | TS_BIT(REMOTE_BUFFERS) | \
			 TS_BIT(MMAP_PAGES) | TS_BIT(EVENT_STAGING))

#define REPORT_THIS	"report this with the output of 'uname -a'"

/* A walk that starts over gives its rows again, so they are printed at the end. */
struct findings {
	struct strings	rows, triggers, notes;
};

static struct ts_machine machine;
static struct strings opening_notes;
static bool lacks_symbols;

static char *keys_line(char *line, u32 keys, const struct ts_usage *usage)
{
	for (int key = 0; key < KNOWN_KEYS; key++) {
		if (keys >> key & 1)
			append(&line, " ", "%s %" PRIu64, key_name(key), usage->bytes[key] / 1024);
	}
	return line;
}

static char *key_names(u32 keys)
{
	char *names = NULL;

	for (int key = 0; key < KNOWN_KEYS; key++) {
		if (keys >> key & 1)
			append(&names, ", ", "%s", key_name(key));
	}
	return names;
}

static char *name_word(const char *name)
{
	return text_octal(name ?: "/", "/_-.");
}

static void see_row(struct ts_walk *w, unsigned int index, const char *name,
		    const struct ts_usage *usage)
{
	struct findings *found = w->context;
	char *word = name_word(name);

	if (!index)
		strings_free(&found->rows);
	strings_add(&found->rows,
		    keys_line(format("instance %s", word), w->keys & INSTANCE_KEYS, usage));
	free(word);
}

static void see_trigger(struct ts_walk *w, const char *instance, const char *system,
			const char *event)
{
	char *name = name_word(instance), *path = format("%s/%s", system, event);
	struct findings *found = w->context;
	char *word = name_word(path);

	strings_add(&found->triggers, format("trigger %s %s", name, word));
	free(word);
	free(path);
	free(name);
}

/* Where the kernel shows no symbols, one note says so for all that they cost. */
static void see_loss(struct ts_walk *w, u32 keys, const char *why)
{
	struct findings *found = w->context;
	char *names = key_names(keys);

	if (!lacks_symbols || !strstr(why, "symbol"))
		strings_add(&found->notes, format("note Left out %s: %s.", names, why));
	free(names);
}

static char *explain(const struct ts_walk *w, int err)
{
	if (err == -ETIMEDOUT)
		return format("Tracing was being changed for all of %d seconds; for exact figures, "
			      "try again when that has ended.", PATIENCE_SECONDS);
	return format("This kernel's structures are not understood (%s); " REPORT_THIS ".", w->why);
}

/* Return NULL, or why not. What fails for any reason but a change is not tried again. */
static char *open_walker(const struct sysroot *sys)
{
	struct findings found = {};
	struct ts_walk w = { .context = &found, .lost = see_loss };
	static const char *failure;
	static bool opened;
	u64 unused;
	int err;

	failure = failure ?: kernel_open(sys->root);
	if (!failure && !opened && !host_open(sys, &machine))
		failure = "The top level's trace array, or the list of CPUs, cannot be found; "
			  "mount sysfs, or " REPORT_THIS ".";
	if (failure || opened)
		return failure ? copy(failure) : NULL;

	lacks_symbols = ts_host_symbol("event_mutex", &unused);
	err = ts_walk_open(&w, &machine);
	strings_free(&opening_notes);
	opening_notes = found.notes;
	opened = !err;
	if (err && err != -ETIMEDOUT)
		failure = explain(&w, err);
	return err ? explain(&w, err) : NULL;
}

static void print_lines(FILE *out, const struct strings *lines)
{
	for (size_t i = 0; i < lines->count; i++)
		fprintf(out, "%s\n", lines->list[i]);
}

static void print_shortfall(FILE *out, const struct ts_walk *w)
{
	char *names = key_names(w->partial);

	if (lacks_symbols)
		fputs("note /proc/kallsyms does not give the addresses of variables. For the uses "
		      "that need them, run with CAP_SYSLOG and kernel.kptr_restrict below 2, on a "
		      "kernel with CONFIG_KALLSYMS_ALL.\n", out);
	if (names)
		fprintf(out, "note Without what only a symbol leads to: %s.\n", names);
	free(names);
}

/* Return NULL, or why not. */
static char *walk_cpus(struct strings *lines)
{
	for (unsigned int cpu = 0; cpu < machine.nr_cpu_ids; cpu++) {
		struct ts_walk w = { .keys = CPU_KEYS, .cpu = (int)cpu };
		int err;

		if (!ts_host_cpu_possible(cpu))
			continue;
		err = ts_walk(&w);
		if (err)
			return explain(&w, err);
		strings_add(lines, keys_line(format("cpu %u", cpu), w.keys, &w.usage));
	}
	return NULL;
}

static char *walk_all(FILE *out, bool by_cpu)
{
	struct findings found = {};
	struct ts_walk w = {
		.keys = TS_ALL_KEYS, .cpu = TS_ALL_CPUS, .context = &found,
		.row = see_row, .trigger = see_trigger, .lost = see_loss,
	};
	int err = ts_walk(&w);
	char *failure = err ? explain(&w, err) : NULL;

	if (!failure && by_cpu)
		failure = walk_cpus(&found.rows);
	if (!failure) {
		strings_add(&found.rows, keys_line(copy("total"), w.keys, &w.usage));
		print_lines(out, &found.rows);
		if (w.keys & TS_BIT(EVENTS))
			fputs("triggers\n", out);
		print_lines(out, &found.triggers);
		print_lines(out, &opening_notes);
		print_lines(out, &found.notes);
		print_shortfall(out, &w);
	}
	strings_free(&found.rows);
	strings_free(&found.triggers);
	strings_free(&found.notes);
	return failure;
}

char *btf_take_reading(const struct sysroot *sys, bool by_cpu)
{
	char *text = NULL, *failure;
	size_t len;
	FILE *out = need(open_memstream(&text, &len));

	host_begin_reading();
	failure = open_walker(sys) ?: walk_all(out, by_cpu);
	if (failure)
		fprintf(out, "note %s\n", failure);
	fputs("end\n", out);
	free(failure);
	return need(fclose(out) ? NULL : text);
}

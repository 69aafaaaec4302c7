// SPDX-License-Identifier: GPL-2.0
/*
 * A capture is a tree of the files that were read, and a manifest of the facts
 * that are in no file.
 */
#include <dirent.h>
#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "base/text.h"
#include "base/words.h"
#include "read/capture.h"
#include "read/record.h"

#define MANIFEST	"/tracemem-capture"

/* Blanks and line ends are left out, as mailers and editors change those. */
static u64 characters(const char *text)
{
	u64 count = 0;

	for (; *text; text++)
		count += !strchr(BLANKS "\r\n\x1a", *text);
	return count;
}

/* Version 1 gives no @length. A longer file was edited, which is the user's right. */
static void check_file(struct source *src, const char *path, const char *length)
{
	char full[PATH_MAX], *text;
	u64 wanted;

	snprintf(full, sizeof(full), "%s%s", src->root, path);
	if (access(full, F_OK) && errno != EACCES)
		source_bad(src, path);
	if (!length && src->version == 1)
		return;
	if (!parse_number(length, UINT32_MAX, &wanted))
		source_bad(src, MANIFEST);
	text = source_read(src, path) ?: copy("");
	if (characters(text) < wanted)
		fail(STATUS_FAILED,
		     "damaged capture: %s is cut short, to %" PRIu64 " of %" PRIu64 " characters; "
		     DAMAGE_REMEDY, full, characters(text), wanted);
	free(text);
}

/* Many files are optional, so only this list shows that one was lost on the way. */
static void read_paths(struct source *src, char *text)
{
	for (char *line = next_line(&text); line; line = next_line(&text)) {
		const char *name = next_word(&line);
		char *path = next_word(&line);

		if (!equal(name, "mount:") && !equal(name, "file:"))
			continue;
		if (!path || *path != '/')
			source_bad(src, MANIFEST);
		text_from_octal(path);
		if (equal(name, "file:")) {
			check_file(src, path, next_word(&line));
		} else {
			free(src->mount);
			src->mount = copy(path);
		}
	}
}

/* A tree that was copied by hand has none, and is read as far as it goes. */
void capture_read_manifest(struct source *src)
{
	char *text = source_read(src, MANIFEST);
	u64 version, module, eventfs;

	if (!text)
		return;
	src->kind = SOURCE_CAPTURE;
	if (!parse_field(text, "version", &version) || !version)
		source_bad(src, MANIFEST);
	if (version > CAPTURE_VERSION)
		fail(STATUS_FAILED,
		     "%s is a capture of version %llu, and this tracemem reads up to %d; upgrade it",
		     src->root, (unsigned long long)version, CAPTURE_VERSION);
	if (!parse_field(text, "module", &module) ||
	    !parse_field(text, "instances", &src->nr_instances) ||
	    !parse_field(text, "page_size", &src->page_size) || src->page_size > 1 << 20 ||
	    src->page_size < 1024 || (src->page_size & (src->page_size - 1)))
		source_bad(src, MANIFEST);
	if (!ends_with(text, "\nend"))
		source_bad(src, MANIFEST);
	src->version = version;
	src->module = module;
	src->no_eventfs = parse_field(text, "eventfs", &eventfs) && !eventfs;
	read_paths(src, text);
	free(text);
}

static void put_path(FILE *out, const char *name, const char *path)
{
	char *text = text_octal(path, "/_-.");

	fprintf(out, "%s: %s", name, text);
	free(text);
}

static char *make_manifest(const struct source *src)
{
	char *text = NULL;
	struct utsname uts;
	size_t len;
	FILE *out = need(open_memstream(&text, &len));

	fprintf(out, "version: %" PRIu64 "\nwritten_by: tracemem " VERSION "\n", src->version);
	if (src->kind == SOURCE_LIVE && !uname(&uts))
		fprintf(out, "kernel: %s %s\n", uts.release, uts.machine);
	fprintf(out, "module: %d\ninstances: %" PRIu64 "\npage_size: %" PRIu64 "\n", src->module,
		src->nr_instances, src->page_size);
	fprintf(out, "eventfs: %d\n", !src->no_eventfs);
	put_path(out, "mount", src->mount);
	fputc('\n', out);
	for (size_t i = 0; i < src->capture->count; i++) {
		put_path(out, "file", src->capture->files[i].path);
		fprintf(out, " %" PRIu64 "\n", characters(src->capture->files[i].text));
	}
	fputs("end\n", out);
	return need(fclose(out) ? NULL : text);
}

static void NORETURN fail_to_write(const char *path)
{
	fail(STATUS_FAILED, "cannot write %s: %s; choose another directory", path, strerror(errno));
}

/* Make every directory on @path, but for its last part. */
static void make_parents(char *path)
{
	for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
		*slash = '\0';
		if (access(path, F_OK)) {
			char parent[PATH_MAX];

			/* A mkdir in instances/ would allocate a buffer. */
			snprintf(parent, sizeof(parent), "%s", path);
			if (is_tracefs(dirname(parent)))
				fail(STATUS_FAILED, "%s is in tracefs; choose another directory",
				     path);
			if (mkdir(path, 0777))
				fail_to_write(path);
		}
		*slash = '/';
	}
}

static void write_file(const char *dir, const char *name, const char *text)
{
	char path[PATH_MAX];
	FILE *file;

	errno = ENAMETOOLONG;
	if (snprintf(path, sizeof(path), "%s%s", dir, name) >= PATH_MAX)
		fail_to_write(dir);
	file = fopen(path, "we");
	if (!file) {
		make_parents(path);
		file = fopen(path, "we");
	}
	if (!file || fputs(text, file) == EOF || fclose(file))
		fail_to_write(path);
}

static void check_unused(const char *path)
{
	DIR *dir = opendir(path);
	struct dirent *entry;

	if (!dir && errno != ENOENT)
		fail_to_write(path);
	if (!dir)
		return;
	if (is_tracefs(path))
		fail(STATUS_FAILED, "%s is in tracefs; choose another directory", path);
	while ((entry = readdir(dir))) {
		if (!equal(entry->d_name, ".") && !equal(entry->d_name, ".."))
			fail(STATUS_FAILED, "%s is not empty; choose a new directory", path);
	}
	closedir(dir);
}

void capture_write(struct source *src, const char *dir)
{
	struct capture *capture = src->capture;
	char *manifest = make_manifest(src);

	check_unused(dir);
	/* Until the end it is empty, so that an interrupted capture reads as damaged. */
	write_file(dir, MANIFEST, "");
	for (size_t i = 0; i < capture->count; i++)
		write_file(dir, capture->files[i].path, capture->files[i].text);
	write_file(dir, MANIFEST, manifest);

	free(manifest);
	capture_rewind(capture, 0);
	free(capture->files);
}

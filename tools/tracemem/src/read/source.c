// SPDX-License-Identifier: GPL-2.0
/*
 * Reading files so that a capture gets a copy of each.
 * Text comes back trimmed, for the caller to free, or as NULL if the file is
 * not there. Any other failure ends the program with its cause and remedy.
 */
#include <errno.h>
#include <limits.h>
#include <linux/magic.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

#include "base/text.h"
#include "base/words.h"
#include "read/record.h"
#include "read/saved.h"
#include "read/source.h"

#define MAX_FILE_SIZE	(256 << 20)

/* A capture is somebody else's work: its links and FIFOs could lead anywhere. */
#define READ_ONLY	(O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY)

static char *read_and_close(int fd, size_t *len)
{
	size_t size = 1024;
	ssize_t got;
	char *bytes;
	int error;

	if (fd < 0)
		return NULL;
	bytes = need(malloc(size));
	*len = 0;
	while ((got = read(fd, bytes + *len, size - *len - 1)) > 0 && size < MAX_FILE_SIZE) {
		*len += got;
		if (*len > size / 2) {
			size *= 2;
			bytes = need(realloc(bytes, size));
		}
	}
	error = got > 0 ? EFBIG : errno;
	close(fd);
	bytes[*len] = '\0';
	if (!got)
		return bytes;
	free(bytes);
	errno = error;
	return NULL;
}

/* A file as it is, or NULL with errno set. @len may be NULL. */
char *read_all(int dir, const char *path, size_t *len)
{
	size_t unused;

	return read_and_close(openat(dir, path, READ_ONLY), len ?: &unused);
}

void fail_lockdown(void)
{
	fail(STATUS_FAILED,
	     "kernel lockdown forbids reading tracefs; boot without lockdown=confidentiality");
}

void fail_to_read(const struct source *src, const char *path, int error)
{
	if (src->kind == SOURCE_LIVE && error == EPERM)
		fail_lockdown();
	if (error == EACCES)
		fail(STATUS_FAILED, "no permission to read %s; %s", path,
		     src->kind == SOURCE_LIVE ?
		     "run as root, or in the group that owns tracefs" :
		     "make it readable with chmod -R a+rX");
	fail(STATUS_FAILED, "cannot read %s: %s; %s", path, strerror(error),
	     src->kind == SOURCE_LIVE ? "try again" : DAMAGE_REMEDY);
}

static void NORETURN fail_bad(const struct source *src, const char *path)
{
	const char *fault = access(path, F_OK) ? "missing" : "not in the form expected";

	if (src->kind != SOURCE_LIVE)
		fail(STATUS_FAILED, "damaged capture: %s is %s; " DAMAGE_REMEDY, path, fault);
	fail(STATUS_FAILED, "%s is %s; try a newer tracemem, or report it with 'uname -a'",
	     path, fault);
}

void source_bad(const struct source *src, const char *path)
{
	char full[PATH_MAX];

	snprintf(full, sizeof(full), "%s%s", src->root, path);
	fail_bad(src, full);
}

/* The path of a tracefs file below @top. */
static void tracefs_path(char path[PATH_MAX], const char *top, struct tracefs_instance *inst,
			 const char *file)
{
	const char *name = tracefs_instance_get_name(inst);

	if (name)
		snprintf(path, PATH_MAX, "%s/instances/%s/%s", top, name, file);
	else
		snprintf(path, PATH_MAX, "%s/%s", top, file);
}

void source_bad_tracefs(const struct source *src, struct tracefs_instance *inst, const char *file)
{
	char path[PATH_MAX];

	tracefs_path(path, src->tracing, inst, file);
	fail_bad(src, path);
}

/* Take over the result of a read from @path, which a capture keeps as @saved. */
static char *accept_text(struct source *src, char *text, size_t len, const char *path,
			 const char *saved)
{
	/* An instance that is being removed gives ENODEV. */
	if (!text && (errno == ENOENT || errno == ENODEV))
		return NULL;
	if (!text)
		fail_to_read(src, path, errno);
	if (src->kind == SOURCE_LIVE) {
		capture_add(src->capture, saved, text);
		trim_lines(text);
		return text;
	}
	text = saved_text(text, len);
	if (!text)
		fail_bad(src, path);
	capture_add(src->capture, saved, text);
	return text;
}

char *source_read(struct source *src, const char *path)
{
	char full[PATH_MAX], *text;
	size_t len = 0;

	snprintf(full, sizeof(full), "%s%s", src->root, path);
	text = read_all(AT_FDCWD, full, &len);
	return accept_text(src, text, len, full, path);
}

char *source_read_tracefs(struct source *src, struct tracefs_instance *inst, const char *file)
{
	char path[PATH_MAX], saved[PATH_MAX], *text;
	size_t len = 0;

	tracefs_path(path, src->tracing, inst, file);
	tracefs_path(saved, TRACING_DIR, inst, file);
	text = read_and_close(tracefs_instance_file_open(inst, file, READ_ONLY), &len);

	/* A file of the module that was opened as it left cannot be read. */
	if (!text && errno == EINVAL && src->kind == SOURCE_LIVE && after(file, "trace_stats/"))
		errno = ENOENT;
	/* The kernel leaves a name's carriage return raw: saved, it would pass for CRLF. */
	if (text && src->kind == SOURCE_LIVE && src->capture &&
	    equal(file, "trace_stats/instance_memory_kb")) {
		char *raw = text;

		text = text_octal(raw, "\n \\/_-.");
		len = strlen(text);
		free(raw);
	}
	return accept_text(src, text, len, path, saved);
}

/* What follows @name on the kernel's command line. A capture gets no other word of that. */
char *source_read_parameter(struct source *src, const char *name)
{
	struct capture *capture = src->capture;
	char *path = format("%s/proc/cmdline", src->root), *text = NULL, *value = NULL;

	src->capture = NULL;
	if (!access(path, R_OK))
		text = source_read(src, "/proc/cmdline");
	src->capture = capture;
	for (char *rest = text, *word; rest && (word = next_word(&rest)) && !equal(word, "--");) {
		if (after(word, name))
			value = word;
	}
	if (value) {
		capture_add(capture, "/proc/cmdline", value);
		value = copy(after(value, name));
	}
	free(text);
	free(path);
	return value;
}

/* Whether a file exists, without opening it. A capture gets an empty one. */
bool source_has(struct source *src, struct tracefs_instance *inst, const char *file)
{
	char saved[PATH_MAX];

	if (!tracefs_file_exists(inst, file))
		return false;
	tracefs_path(saved, TRACING_DIR, inst, file);
	capture_add(src->capture, saved, "");
	return true;
}

/* With O_PATH, as statfs() would make debugfs mount tracefs on its tracing/. */
bool is_tracefs(const char *path)
{
	int fd = open(path, O_PATH | O_CLOEXEC);
	struct statfs fs;
	bool found;

	if (fd < 0)
		return false;
	found = !fstatfs(fd, &fs) && fs.f_type == TRACEFS_MAGIC;
	close(fd);
	return found;
}

/* Asked each time, as it may be loaded while we watch. */
bool source_has_module(struct source *src)
{
	char *path = format("%s/sys/module/trace_stats/initstate", src->root);

	if (src->kind == SOURCE_LIVE)
		src->module = !access(path, F_OK);
	free(path);
	return src->module;
}

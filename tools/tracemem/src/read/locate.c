// SPDX-License-Identifier: GPL-2.0
/*
 * Finding tracefs, on this machine or under --sysroot.
 */
#include <errno.h>
#include <limits.h>
#include <unistd.h>

#include "base/text.h"
#include "read/capture.h"

static char *find_tracefs(const struct source *src)
{
	const char *found = NULL;
	char *path;

	/* Of several mounts, this one gives the commands that people know. */
	if (is_tracefs(TRACING_DIR))
		return copy(TRACING_DIR);
	if (tracefs_tracing_dir_is_mounted(false, &found) == 1) {
		path = (char *)found;
		text_from_octal(path);
		if (is_tracefs(path))
			return path;
		if (faccessat(AT_FDCWD, path, F_OK, AT_EACCESS) && errno == EACCES)
			fail_to_read(src, path, EACCES);
	}
	if (access(TRACING_DIR, F_OK) && !access("/sys/kernel", F_OK))
		fail(STATUS_FAILED, "this kernel has no tracefs; boot one with CONFIG_FTRACE=y");
	fail(STATUS_FAILED, "tracefs is not mounted; as root, run: mount -t tracefs nodev "
	     TRACING_DIR);
}

static void check_tracing_dir(struct source *src)
{
	char path[PATH_MAX], *lockdown;

	snprintf(path, sizeof(path), "%s/per_cpu", src->tracing);
	if (!faccessat(AT_FDCWD, path, F_OK, AT_EACCESS))
		return;
	if (errno == EACCES)
		fail_to_read(src, src->tracing, EACCES);
	if (src->kind == SOURCE_CAPTURE)
		source_bad(src, TRACING_DIR "/per_cpu");
	if (src->kind == SOURCE_TREE)
		fail(STATUS_FAILED,
		     "%s is not a capture; give --sysroot a directory made by 'tracemem capture'",
		     src->root);

	/* A kernel that boots locked down creates no files. */
	lockdown = read_all(AT_FDCWD, "/sys/kernel/security/lockdown", NULL);
	if (lockdown && strstr(lockdown, "[confidentiality]"))
		fail_lockdown();
	fail(STATUS_FAILED, "%s is empty: tracing is locked down or failed to start; see dmesg",
	     src->tracing);
}

void source_open(struct source *src, const char *sysroot)
{
	*src = (struct source){ .root = sysroot ?: "", .kind = SOURCE_LIVE };
	if (sysroot) {
		src->tracing = format("%s" TRACING_DIR, sysroot);
		src->kind = is_tracefs(src->tracing) ? SOURCE_LIVE : SOURCE_TREE;
	} else {
		src->tracing = find_tracefs(src);
	}

	/* libtracefs does not check that an instance's path fits. */
	if (strlen(src->tracing) > PATH_MAX / 2)
		fail(STATUS_FAILED, "the path of tracefs is too long; reach it by a shorter one");
	/* Otherwise libtracefs would look for it again, and may mount it. */
	if (tracefs_set_tracing_dir(src->tracing))
		need(NULL);

	src->mount = copy(src->tracing + strlen(src->root));
	if (src->kind == SOURCE_LIVE)
		src->page_size = sysconf(_SC_PAGESIZE);
	else
		capture_read_manifest(src);
	check_tracing_dir(src);
}

void source_close(struct source *src)
{
	tracefs_set_tracing_dir(NULL);
	free(src->tracing);
	free(src->mount);
}

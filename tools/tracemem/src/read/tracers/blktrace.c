// SPDX-License-Identifier: GPL-2.0
/*
 * Block traces. Each has a relay buffer for every CPU, which outlives a killed
 * blktrace. debugfs names the disks, with a file block/DISK/traceN a buffer, and
 * /proc/vmallocinfo has the buffers' sizes, though not whose each one is.
 */
#include <dirent.h>
#include <linux/magic.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

#include "base/words.h"
#include "read/mounts.h"
#include "read/finder.h"

static struct {
	struct disk {
		char	*name;
		char	*comm;		/* of a process that reads it, or NULL */
		int	pid;
		u64	buffers;
	}	*disks;
	size_t	nr_disks;
	dev_t	debugfs;		/* 0 if it cannot be read */
} found;

/* The relay buffers of one size */
struct class {
	u64	kb;
	u64	count;
};

static bool is_buffer_name(const char *name)
{
	u64 cpu;

	return parse_number(after(name, "trace"), UINT32_MAX, &cpu);
}

/* Every trace has the file "dropped", so a disk without one need not be listed. */
static void see_disk(int block, const char *name)
{
	char *dropped = format("%s/dropped", name);
	DIR *dir = faccessat(block, dropped, F_OK, 0) ? NULL : open_dir(block, name);
	struct dirent *entry;
	u64 buffers = 0;

	free(dropped);
	if (!dir)
		return;
	while ((entry = readdir(dir)))
		buffers += is_buffer_name(entry->d_name);
	closedir(dir);
	if (buffers)
		*APPEND(found.disks, found.nr_disks) =
			(struct disk){ .name = copy(name), .buffers = buffers };
}

static void see_debugfs(const struct scan *scan, const char *mount)
{
	char *path = format("%s%s", scan->sys->root, mount);
	DIR *top = open_dir(AT_FDCWD, path), *block = NULL;
	struct dirent *entry;
	struct statfs fs;
	struct stat st;

	free(path);
	if (!top)
		return;
	if (!fstatfs(dirfd(top), &fs) && fs.f_type == DEBUGFS_MAGIC && !fstat(dirfd(top), &st)) {
		found.debugfs = st.st_dev;
		block = open_dir(dirfd(top), "block");
	}
	closedir(top);
	if (!block)
		return;
	while ((entry = readdir(block)))
		see_disk(dirfd(block), entry->d_name);
	closedir(block);
}

static void begin(struct scan *scan)
{
	struct mount mount;
	char *text, *rest;

	see_debugfs(scan, "/sys/kernel/debug");
	text = found.debugfs ? NULL : read_all(scan->proc, "self/mountinfo", NULL);
	for (rest = text; !found.debugfs && next_mount(&rest, &mount);) {
		if (equal(mount.type, "debugfs") && equal(mount.root, "/"))
			see_debugfs(scan, mount.point);
	}
	free(text);
}

static void see_fd(struct process *process, const struct descriptor *fd)
{
	char *path, *file;

	if (!found.nr_disks || fd->dev != found.debugfs)
		return;
	path = copy(fd->target);
	file = strrchr(path, '/');
	*file++ = '\0';
	for (size_t i = 0; i < found.nr_disks && is_buffer_name(file); i++) {
		struct disk *disk = &found.disks[i];

		if (!disk->comm && equal(basename(path), disk->name)) {
			disk->pid = process->pid;
			disk->comm = copy(process_comm(process));
		}
	}
	free(path);
}

/* "0x...-0x... 8392704 relay_open_buf+0x1a/0x200 vmap". The size has a guard page. */
static size_t read_classes(struct scan *scan, struct class **classes)
{
	char *text = copy(scan_vmallocinfo(scan) ?: ""), *rest = text, *word[3];
	size_t count = 0, i;
	u64 bytes;

	*classes = NULL;
	for (char *line = next_line(&rest); line; line = next_line(&rest)) {
		const char *flags = split_words(line, word, 3);
		u64 kb;

		if (!flags || !after(word[2], "relay_") || !strstr(flags, "vmap") ||
		    !parse_number(word[1], MAX_KB, &bytes))
			continue;
		kb = less(bytes, scan->sys->page_size) / 1024;
		for (i = 0; i < count && (*classes)[i].kb != kb;)
			i++;
		if (i == count)
			APPEND(*classes, count)->kb = kb;
		(*classes)[i].count++;
	}
	free(text);
	return count;
}

/*
 * Some network and GPU drivers use relay too, with one buffer each. A trace has
 * @each of one size, so only whole sets of that many are counted.
 */
static u64 traces_kb(struct scan *scan, u64 each, u64 *traces, bool *alike)
{
	struct class *classes;
	size_t count = read_classes(scan, &classes), sizes = 0;
	u64 kb = 0;

	*traces = 0;
	for (size_t i = 0; i < count; i++) {
		u64 sets = classes[i].count / each;

		kb += sets * each * classes[i].kb;
		*traces += sets;
		sizes += !!sets;
	}
	free(classes);
	*alike = sizes <= 1;
	return kb;
}

static void finish(struct scan *scan)
{
	u64 each = found.nr_disks ? found.disks[0].buffers : (u64)sysconf(_SC_NPROCESSORS_ONLN);
	u64 traces = 0, kb = 0;
	bool alike = true;

	/* Without debugfs, a single CPU leaves nothing to tell a trace from a driver. */
	if (found.nr_disks || (!found.debugfs && each > 1))
		kb = traces_kb(scan, each, &traces, &alike);
	for (u64 i = 0; !found.nr_disks && i < traces; i++)
		put_owner(scan, TRACER_BLKTRACE, 0, "", kb / traces, "");
	for (size_t i = 0; i < found.nr_disks; i++) {
		struct disk *disk = &found.disks[i];

		put_owner(scan, TRACER_BLKTRACE, disk->pid, disk->comm ?: "",
			  traces ? kb / traces : UNSIZED, disk->name);
		free(disk->name);
		free(disk->comm);
	}
	if (!alike)
		fputs("averaged 1\n", scan->out);
	free(found.disks);
	memset(&found, 0, sizeof(found));
}

const struct finder blktrace_finder = { .begin = begin, .see_fd = see_fd, .finish = finish };

// SPDX-License-Identifier: GPL-2.0
/*
 * Relay channels, of blktrace and SystemTap. Where a channel's files are says whose
 * it is, and the kernel's structures say how large. Without those, /proc/vmallocinfo
 * has the buffers' sizes, though not whose each one is.
 */
#include <linux/magic.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

#include "base/words.h"
#include "read/kernel/kernel.h"
#include "read/mounts.h"
#include "read/relay.h"

static struct {
	struct channel {
		struct owner	owner;
		dev_t		dev;
		u64		buffers;
	}	*channels;
	size_t	count;
	char	*debugfs;	/* below the root; NULL if it cannot be read */
	bool	looked;
} found;

/* The relay buffers of one size */
struct class {
	u64	kb;
	u64	count;
};

static void try_debugfs(const struct scan *scan, const char *mount)
{
	char *path = format("%s%s", scan->sys->root, mount);
	int fd = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	struct statfs fs;

	free(path);
	if (fd < 0)
		return;
	if (!fstatfs(fd, &fs) && fs.f_type == DEBUGFS_MAGIC)
		found.debugfs = copy(mount);
	close(fd);
}

const char *relay_debugfs(struct scan *scan)
{
	struct mount mount;
	char *text, *rest;

	if (found.looked)
		return found.debugfs;
	found.looked = true;
	try_debugfs(scan, "/sys/kernel/debug");
	text = found.debugfs ? NULL : read_all(scan->proc, "self/mountinfo", NULL);
	for (rest = text; !found.debugfs && next_mount(&rest, &mount);) {
		if (equal(mount.type, "debugfs") && equal(mount.root, "/"))
			try_debugfs(scan, mount.point);
	}
	free(text);
	return found.debugfs;
}

static bool is_buffer_name(const char *name)
{
	u64 cpu;

	return parse_number(after(name, "trace"), UINT32_MAX, &cpu);
}

/* 0 if the kernel cannot be read. With O_PATH, the buffer does not notice. */
static u64 buffer_kb(const struct scan *scan, int dir, const char *name)
{
	int fd = kernel_open(scan->sys->root) ? -1 : openat(dir, name, O_PATH | O_CLOEXEC);
	u64 buffer, bytes;

	if (fd < 0)
		return 0;
	buffer = kernel_get(kernel_get(kernel_file(fd), "file", "f_inode"), "inode", "i_private");
	bytes = kernel_get(buffer, "rchan_buf", "page_count") * scan->sys->page_size;
	if (bytes != kernel_get(kernel_get(buffer, "rchan_buf", "chan"), "rchan", "alloc_size"))
		bytes = 0;
	close(fd);
	return bytes / 1024;
}

static void see_channel(struct scan *scan, enum tracer tracer, DIR *dir, const char *name)
{
	struct channel channel = { .owner = { tracer, .who = NOBODY } };
	struct dirent *entry;
	struct stat st;

	while ((entry = readdir(dir))) {
		u64 kb;

		if (!is_buffer_name(entry->d_name))
			continue;
		kb = buffer_kb(scan, dirfd(dir), entry->d_name);
		channel.owner.kb += kb;
		channel.owner.unsized |= !kb;
		channel.buffers++;
	}
	if (!channel.buffers || fstat(dirfd(dir), &st))
		return;
	strings_add(&scan->strings, copy(name));
	channel.owner.name = scan->strings.list[scan->strings.count - 1];
	channel.dev = st.st_dev;
	*APPEND(found.channels, found.count) = channel;
}

/* Each directory in @path that has the file @sign is a channel of @tracer. */
void relay_find(struct scan *scan, enum tracer tracer, const char *path, const char *sign)
{
	char *full = format("%s%s", scan->sys->root, path);
	DIR *top = open_dir(AT_FDCWD, full);
	struct dirent *entry;

	free(full);
	if (!top)
		return;
	while ((entry = readdir(top))) {
		char *file = format("%s/%s", entry->d_name, sign);
		DIR *dir = faccessat(dirfd(top), file, F_OK, 0) ? NULL :
			   open_dir(dirfd(top), entry->d_name);

		free(file);
		if (!dir)
			continue;
		see_channel(scan, tracer, dir, entry->d_name);
		closedir(dir);
	}
	closedir(top);
}

/* Each mount of /proc has a device of its own, so there the path must tell. */
static void see_fd(struct process *process, const struct descriptor *fd)
{
	const char *file = found.count ? strrchr(fd->target, '/') : NULL;

	if (!file || !is_buffer_name(file + 1))
		return;
	for (size_t i = 0; i < found.count; i++) {
		struct owner *owner = &found.channels[i].owner;
		bool stap = owner->tracer == TRACER_SYSTEMTAP;
		char *end = format("%s/%s%s", stap ? "/systemtap" : "", owner->name, file);

		if (!owner->who.pid && ends_with(fd->target, end) &&
		    (stap || fd->dev == found.channels[i].dev))
			owner->who = process_who(process);
		free(end);
	}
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

/* Share out what /proc/vmallocinfo has beyond the channels that were measured. */
static void size_the_rest(struct scan *scan, u64 each)
{
	u64 traces, unsized = 0, tracers = 0;
	struct owner unseen = { TRACER_BLKTRACE, .who = NOBODY };
	bool alike, told_apart;
	u64 kb = traces_kb(scan, each, &traces, &alike);

	for (size_t i = 0; i < found.count; i++) {
		const struct owner *owner = &found.channels[i].owner;

		unsized += owner->unsized;
		tracers |= (u64)owner->unsized << owner->tracer;
		kb = less(kb, owner->unsized ? 0 : owner->kb);
		traces = less(traces, !owner->unsized);
	}
	/* Only block traces can be there unseen, as they need debugfs. */
	if (!found.debugfs && traces > unsized)
		tracers |= 1ULL << TRACER_BLKTRACE;
	/* The mean keeps one tracer's sum right, but would move memory between two. */
	told_apart = traces && (alike || tracers == 1ULL << TRACER_BLKTRACE);
	unseen.kb = told_apart ? kb / traces : 0;
	unseen.unsized = !told_apart;
	for (size_t i = 0; i < found.count; i++) {
		struct owner *owner = &found.channels[i].owner;

		if (!owner->unsized)
			continue;
		owner->kb = unseen.kb;
		owner->unsized = unseen.unsized;
	}
	for (u64 i = unsized; !found.debugfs && i < traces; i++)
		put_owner(scan, &unseen);
	if (told_apart && !alike && traces > 1)
		fputs("averaged 1\n", scan->out);
}

static void finish(struct scan *scan)
{
	u64 each = found.count ? found.channels[0].buffers : scan->online_cpus;
	/* Without debugfs, a single CPU leaves nothing to tell a trace from a driver. */
	bool open_sizes = !found.debugfs && each > 1;

	for (size_t i = 0; i < found.count; i++)
		open_sizes |= found.channels[i].owner.unsized;
	if (open_sizes)
		size_the_rest(scan, each);
	for (size_t i = 0; i < found.count; i++)
		put_owner(scan, &found.channels[i].owner);
	free(found.channels);
	free(found.debugfs);
	memset(&found, 0, sizeof(found));
}

const struct finder relay_finder = { .see_fd = see_fd, .finish = finish };

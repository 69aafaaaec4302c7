// SPDX-License-Identifier: GPL-2.0
/*
 * One pass over /proc. Processes come and go under it, so a file that cannot be
 * read is passed over, and only a refusal is counted.
 */
#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include "base/text.h"
#include "base/words.h"
#include "read/scan.h"

struct scan {
	unsigned int	what;
	dev_t		tracefs;	/* every mount of it has this device */
	const char	*mount;
	struct rings	rings;
	u64		pss_kb;
	u64		hidden;
	bool		pss_incomplete;
};

static bool parse_dev(const char *text, int base, dev_t *dev)
{
	char *end;
	unsigned long high = strtoul(text, &end, base);

	if (*end != ':')
		return false;
	*dev = makedev(high, strtoul(end + 1, NULL, base));
	return true;
}

/* Cut off the first @count words, and return the rest. */
static char *split(char *line, char **words, int count)
{
	for (int i = 0; i < count; i++) {
		words[i] = next_word(&line);
		if (!words[i])
			return NULL;
	}
	return line + strspn(line, " ");
}

/* A process may reach tracefs by any mount, even of a single instance. */
static char *path_in_tracefs(const struct scan *scan, struct process *process, const char *path)
{
	char *text, *rest, *found = NULL, *word[5];
	size_t longest = 0;

	if (!process->mountinfo)
		process->mountinfo = read_all(process->dir, "mountinfo", NULL) ?: copy("");
	text = copy(process->mountinfo);
	rest = text;
	for (char *line = next_line(&rest); line; line = next_line(&rest)) {
		const char *below;
		dev_t dev;

		if (!split(line, word, 5) || !parse_dev(word[2], 10, &dev) || dev != scan->tracefs)
			continue;
		text_from_octal(word[3]);
		text_from_octal(word[4]);
		/* Not only at the start: for a chroot, the link has its root in front. */
		below = strstr(path, word[4]);
		if (!below || strlen(word[4]) < longest)
			continue;
		below += strlen(word[4]);
		if (*below && *below != '/')
			continue;
		longest = strlen(word[4]);
		free(found);
		found = format("%s%s", equal(word[3], "/") ? "" : word[3], below);
	}
	free(text);
	return found ?: copy(strstr(path, "/instances/") ?: after(path, scan->mount) ?: path);
}

static void see_tracefs_file(const struct scan *scan, struct process *process, const char *kind,
			     const char *path)
{
	char *inside = path_in_tracefs(scan, process, path), *file = inside + (*inside == '/');
	const char *instance = "/";

	if (after(file, "instances/")) {
		file += strlen("instances/");
		instance = strsep(&file, "/");
	}
	/* Neither a directory nor a file of trace_stats/ keeps a buffer in use. */
	if (file && !after(inside, "/trace_stats/")) {
		scan_begin_line(process, kind);
		scan_put_name(process->out, instance);
		scan_put_name(process->out, file);
		fputc('\n', process->out);
	}
	free(inside);
}

static bool read_link(int dir, const char *name, char target[PATH_MAX])
{
	ssize_t len = readlinkat(dir, name, target, PATH_MAX - 1);

	if (len >= 0)
		target[len] = '\0';
	return len >= 0;
}

/* Without syncing, so that a dead network file system cannot stop us. */
static bool is_tracefs_file(const struct scan *scan, int dir, const char *name)
{
	struct statx st;

	return !statx(dir, name, AT_STATX_DONT_SYNC | AT_NO_AUTOMOUNT, STATX_TYPE, &st) &&
	       makedev(st.stx_dev_major, st.stx_dev_minor) == scan->tracefs &&
	       !S_ISDIR(st.stx_mode);
}

/* Return false if we may not look. */
static bool scan_fds(struct scan *scan, struct process *process)
{
	int fds = openat(process->dir, "fd", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	char target[PATH_MAX];
	struct dirent *entry;
	bool allowed = true;
	DIR *dir;
	u64 fd;

	if (fds < 0)
		return errno != EACCES;
	dir = need(fdopendir(fds));
	while (allowed && (entry = readdir(dir))) {
		if (!parse_number(entry->d_name, INT_MAX, &fd))
			continue;
		if (!read_link(fds, entry->d_name, target))
			allowed = errno != EACCES;
		else if (target[0] == '/' && scan->what & SCAN_HOLDERS &&
			 is_tracefs_file(scan, fds, entry->d_name))
			see_tracefs_file(scan, process, "open", target);
		else if (scan->what & SCAN_MEMORY && equal(target, "anon_inode:[perf_event]"))
			rings_see_perf_fd(&scan->rings, process, (int)fd);
		else if (scan->what & SCAN_MEMORY && equal(target, "anon_inode:bpf-map"))
			rings_see_bpf_fd(&scan->rings, process, (int)fd);
	}
	closedir(dir);
	return allowed;
}

static bool parse_mapping(char *line, struct mapping *map)
{
	char *word[5], *end;

	map->path = split(line, word, 5);
	if (!map->path)
		return false;
	map->start = strtoull(word[0], &end, 16);
	map->end = strtoull(end + (*end == '-'), NULL, 16);
	map->offset = strtoull(word[2], NULL, 16);
	return parse_dev(word[3], 16, &map->dev);
}

static void scan_maps(struct scan *scan, struct process *process)
{
	char *text = read_all(process->dir, "maps", NULL), *rest = text;
	char link[64], target[PATH_MAX];
	struct mapping map;

	if (!text)
		return;
	for (char *line = next_line(&rest); line; line = next_line(&rest)) {
		if (!parse_mapping(line, &map))
			continue;
		if (scan->what & SCAN_MEMORY && equal(map.path, "anon_inode:[perf_event]"))
			rings_see_perf_mapping(&scan->rings, process, &map);
		if (!(scan->what & SCAN_HOLDERS) || map.dev != scan->tracefs)
			continue;
		/* In maps, a newline cannot be told from a name with "\012" in it. */
		snprintf(link, sizeof(link), "map_files/%" PRIx64 "-%" PRIx64, map.start, map.end);
		see_tracefs_file(scan, process, "mapped",
				 read_link(process->dir, link, target) ? target : map.path);
	}
	free(text);
}

static void scan_pss(struct scan *scan, const struct process *process)
{
	char *text = read_all(process->dir, "smaps_rollup", NULL);
	u64 kb;

	if (!text && errno == EACCES)
		scan->pss_incomplete = true;
	if (text && parse_field(text, "Pss", &kb))
		scan->pss_kb += kb;
	free(text);
}

static void scan_process(struct scan *scan, struct process *process)
{
	if (scan_fds(scan, process)) {
		scan_maps(scan, process);
		if (scan->what & SCAN_MEMORY)
			scan_pss(scan, process);
	} else {
		scan->hidden++;
	}
	close(process->dir);
	free(process->comm);
	free(process->mountinfo);
	free(process->events);
}

/* CONFIG_VMAP_STACK, by who called vmalloc(). Without permission, it is likely. */
static bool has_vmap_stacks(int proc)
{
	static const char *const callers[] = {
		" copy_process+", " dup_task_struct+", " alloc_thread_stack_node+",
		" kernel_clone+",
	};
	char *text = read_all(proc, "vmallocinfo", NULL);
	bool found = !text;

	for (size_t i = 0; i < ARRAY_SIZE(callers) && !found; i++)
		found = strstr(text, callers[i]);
	free(text);
	return found;
}

char *scan_processes(const struct source *src, unsigned int what)
{
	struct scan scan = {
		.what = what,
		.mount = src->mount,
		.rings = { .page_size = src->page_size, .our_pids = !*src->root },
	};
	char *path = format("%s/proc", src->root), *text = NULL;
	DIR *proc = opendir(path);
	struct dirent *entry;
	bool saw_init = false;
	struct stat st;
	size_t len;
	FILE *out;
	u64 pid;

	if (!proc || faccessat(dirfd(proc), "meminfo", F_OK, 0) || stat(src->tracing, &st))
		fail(STATUS_FAILED, "cannot list processes; as root, run: mount -t proc none %s",
		     path);
	scan.tracefs = st.st_dev;
	out = need(open_memstream(&text, &len));
	while ((entry = readdir(proc))) {
		struct process process = { .out = out };

		if (!parse_number(entry->d_name, INT_MAX, &pid))
			continue;
		saw_init |= pid == 1;
		process.pid = (int)pid;
		process.dir = openat(dirfd(proc), entry->d_name, O_PATH | O_DIRECTORY | O_CLOEXEC);
		if (process.dir >= 0)
			scan_process(&scan, &process);
	}
	/* With hidepid=, as on Android, other users' processes are not even listed. */
	scan.hidden += !saw_init;
	if (what & SCAN_MEMORY) {
		rings_finish(&scan.rings, out);
		if (scan.pss_kb && !scan.hidden && !scan.pss_incomplete)
			fprintf(out, "pss %" PRIu64 "\n", scan.pss_kb);
		fprintf(out, "vmap_stacks %d\n", has_vmap_stacks(dirfd(proc)));
	}
	fprintf(out, "hidden %" PRIu64 "\nend\n", scan.hidden);
	closedir(proc);
	free(path);
	return need(fclose(out) ? NULL : text);
}

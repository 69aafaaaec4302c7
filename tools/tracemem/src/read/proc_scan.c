// SPDX-License-Identifier: GPL-2.0
/*
 * One pass over /proc, which shows each descriptor and mapping to the finders.
 * Processes come and go under it, so a file that cannot be read is passed over,
 * and only a refusal is counted.
 */
#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <linux/kcmp.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include "base/words.h"
#include "read/mounts.h"
#include "read/finder.h"
#include "read/kernel/kernel.h"
#include "read/parse.h"
#include "read/read.h"

#define PF_KTHREAD	0x00200000

/* The first finds the holders of instances, and each of the others a tracer. */
static const struct finder *const finders[] = {
	&ftrace_finder, &perf_finder, &bpf_finder, &lttng_finder, &blktrace_finder,
	&systemtap_finder, &relay_finder,
};

#define CALL_FINDERS(scan, method, ...) \
	do { \
		size_t end_ = (scan)->what & READ_TRACERS ? ARRAY_SIZE(finders) : 1; \
		for (size_t i_ = !((scan)->what & READ_DETAILS); i_ < end_; i_++) { \
			if (finders[i_]->method) \
				finders[i_]->method(__VA_ARGS__); \
		} \
	} while (0)

struct tally {
	struct scan	*scan;
	DIR		*proc;
	u64		pss_kb;
	u64		hidden;
	bool		pss_incomplete, saw_any, saw_init;
};

/* musl before 1.2.5 has no statx(), and the kernel's header clashes with glibc's. */
#ifndef STATX_TYPE
#include <linux/stat.h>
#endif
#define DONT_SYNC	0x4000

static __thread struct process *examined;

/* The next entry whose name is a number, or NULL. */
static const char *next_number(DIR *dir, int *number)
{
	struct dirent *entry;
	u64 value;

	while ((entry = readdir(dir))) {
		if (parse_number(entry->d_name, INT_MAX, &value)) {
			*number = (int)value;
			return entry->d_name;
		}
	}
	return NULL;
}

/* Without syncing, so that a dead network file system cannot stop us. */
static dev_t device_of_file(int dir, const char *name)
{
	struct statx st;

	if (syscall(SYS_statx, dir, name, DONT_SYNC | AT_NO_AUTOMOUNT, STATX_TYPE, &st) ||
	    S_ISDIR(st.stx_mode))
		return 0;
	return makedev(st.stx_dev_major, st.stx_dev_minor);
}

/* Return false if we may not look. */
static bool scan_fds(struct process *process)
{
	DIR *dir = open_dir(process->dir, "fd");
	char target[PATH_MAX];
	struct descriptor fd = { .target = target };
	bool allowed = true;
	const char *name;

	if (!dir)
		return errno != EACCES && errno != EPERM;
	process->fds = dir;
	while (allowed && (name = next_number(dir, &fd.number))) {
		if (!MAY_BLOCK(read_link(dirfd(dir), name, target, sizeof(target)))) {
			allowed = errno != EACCES;
			continue;
		}
		fd.dev = *target == '/' ? MAY_BLOCK(device_of_file(dirfd(dir), name)) : 0;
		CALL_FINDERS(process->scan, see_fd, process, &fd);
	}
	closedir(dir);
	process->fds = NULL;
	return allowed;
}

static bool parse_mapping(char *line, struct mapping *map)
{
	char *word[5], *end;

	map->path = split_words(line, word, 5);
	if (!map->path)
		return false;
	map->start = strtoull(word[0], &end, 16);
	map->end = strtoull(end + (*end == '-'), NULL, 16);
	map->offset = strtoull(word[2], NULL, 16);
	map->inode = strtoull(word[4], NULL, 10);
	map->shared_writable = equal(word[1], "rw-s");
	return parse_dev(word[3], 16, &map->dev);
}

static void scan_maps(struct process *process)
{
	char *text = process_read(process, "maps");
	struct mapping map;

	for (char *line, *rest = text; rest && (line = next_line(&rest));) {
		if (parse_mapping(line, &map))
			CALL_FINDERS(process->scan, see_mapping, process, &map);
	}
	free(text);
}

/* Takes over @text, the result of reading smaps_rollup. */
static void add_pss(struct tally *tally, char *text)
{
	u64 kb;

	if (!text && errno == EACCES)
		tally->pss_incomplete = true;
	if (text && parse_field(text, "Pss", &kb))
		tally->pss_kb += kb;
	free(text);
}

/* Look through the thread @tid from now on. /proc does not list it, but has it. */
static bool enter(struct process *process, int tid)
{
	char name[16];
	int dir;

	snprintf(name, sizeof(name), "%d", tid);
	dir = openat(process->scan->proc, name, O_PATH | O_DIRECTORY | O_CLOEXEC);
	if (dir < 0)
		return false;
	if (process->tid)
		close(process->dir);
	process->dir = dir;
	process->tid = tid;
	return true;
}

static bool has_ended(const struct process *process)
{
	char target[2];

	return !MAY_BLOCK(read_link(process->dir, "cwd", target, sizeof(target))) &&
	       errno == ENOENT;
}

/* Where the kernel cannot compare them, threads are taken to share their files. */
static bool has_own_files(const struct process *process, int tid)
{
	return process->scan->our_pids &&
	       MAY_BLOCK(syscall(SYS_kcmp, process->tid, tid, KCMP_FILES, 0, 0)) > 0;
}

/*
 * A main thread that has ended shows no files and no memory, and another thread
 * may have files of its own. Return false if we may not look.
 */
static bool scan_threads(struct process *process)
{
	bool allowed = scan_fds(process), ended;
	struct stat st;
	int tid;

	/* It has two links, and one for each thread. */
	if (fstatat(process->dir, "task", &st, 0) || st.st_nlink <= 3)
		return allowed;
	ended = has_ended(process);
	process->tasks = open_dir(process->dir, "task");
	while (process->tasks && next_number(process->tasks, &tid)) {
		if (tid == process->pid || !(ended || has_own_files(process, tid)) ||
		    !enter(process, tid))
			continue;
		allowed = scan_fds(process) && (allowed || ended);
		ended = has_ended(process);
	}
	return allowed;
}

static void release_process(void)
{
	if (examined->fds)
		closedir(examined->fds);
	if (examined->tasks)
		closedir(examined->tasks);
	close(examined->dir);
	free(examined->mountinfo);
	examined = NULL;
}

static void scan_process(void *context, int pid)
{
	struct tally *tally = context;
	struct scan *scan = tally->scan;
	struct process process = { .scan = scan, .pid = pid };

	if (!enter(&process, pid)) {
		tally->hidden += errno == EPERM || errno == EACCES;
		return;
	}
	examined = &process;
	if (scan_threads(&process)) {
		scan_maps(&process);
		if (scan->what & READ_PSS && !(scan->our_pids && pid == getpid()))
			add_pss(tally, process_read(&process, "smaps_rollup"));
	} else {
		tally->hidden++;
	}
	CALL_FINDERS(scan, leave, &process);
	release_process();
}

static int next_process(void *context)
{
	struct tally *tally = context;
	int pid;

	if (!next_number(tally->proc, &pid))
		return 0;
	tally->saw_any = true;
	tally->saw_init |= pid == 1;
	return pid;
}

static void pass_over(void *context, int pid)
{
	struct tally *tally = context;

	put_stuck(tally->scan, pid, comm_of(tally->scan, pid));
	tally->pss_incomplete = true;
}

/* Only the first PID namespace has the kernel's threads, whose parent is number 2. */
static bool sees_kernel_threads(int proc)
{
	char *text = read_all(proc, "2/stat", NULL), *word[8];
	char *fields = text ? strrchr(text, ')') : NULL;
	u64 flags;
	bool found = fields && split_words(fields, word, 8) &&
		     parse_number(word[7], UINT32_MAX, &flags) && flags & PF_KTHREAD;

	free(text);
	return found;
}

static bool has_our_pids(int proc)
{
	char self[16];
	u64 pid;

	return read_link(proc, "self", self, sizeof(self)) && parse_number(self, INT_MAX, &pid) &&
	       pid == (u64)getpid();
}

/* musl's sysconf() counts only the CPUs that we may run on. */
static u64 count_cpus(const struct sysroot *sys, const char *which, int name)
{
	char *path = format("%s/sys/devices/system/cpu/%s", sys->root, which);
	char *text = read_all(AT_FDCWD, path, NULL) ?: copy("");
	bool cpus[MAX_CPUS];
	u64 count = 0;

	trim_lines(text);
	parse_cpu_list(text, cpus);
	for (int cpu = 0; cpu < MAX_CPUS; cpu++)
		count += cpus[cpu];
	free(text);
	free(path);
	return count ?: (u64)sysconf(name);
}

static void scan_all(struct scan *scan, DIR *proc)
{
	struct tally tally = { .scan = scan, .proc = proc };
	struct job job = { next_process, scan_process, pass_over, release_process, &tally };
	bool namespaced;

	CALL_FINDERS(scan, begin, scan);
	if (proc && !watch_over(&job))
		tally.hidden++;
	CALL_FINDERS(scan, finish, scan);
	kernel_forget_mapped();
	/* Our own comes last, as a finder may have loaded the kernel's types by now. */
	if (scan->what & READ_PSS && scan->our_pids)
		add_pss(&tally, read_all(scan->proc, "self/smaps_rollup", NULL));
	/* With hidepid=, as on Android, other users' processes are not even listed. */
	tally.hidden += tally.saw_any && !tally.saw_init;
	namespaced = tally.saw_init && !sees_kernel_threads(scan->proc) &&
		     !faccessat(scan->proc, "1/stat", R_OK, 0);
	if (tally.pss_kb && !tally.hidden && !tally.pss_incomplete && !namespaced)
		fprintf(scan->out, "pss %" PRIu64 "\n", tally.pss_kb);
	if (scan->what & READ_LOST)
		fprintf(scan->out, "vmap_stacks %d\n", parse_vmap_stacks(scan_vmallocinfo(scan)));
	fprintf(scan->out, "hidden %" PRIu64 "\nnamespaced %d\nunlisted %d\n", tally.hidden,
		namespaced, !tally.saw_any);
}

/* The result is in the form that holdings.c describes. */
char *scan_processes(const struct sysroot *sys, unsigned int what)
{
	char *path = format("%s/proc", sys->root), *text = NULL;
	DIR *proc = open_dir(AT_FDCWD, path);
	struct scan scan = { .sys = sys, .what = what, .proc = proc ? dirfd(proc) : -1 };
	struct stat st;
	size_t len;

	if (stat(sys->tracing, &st))
		fail_to_read(sys, sys->tracing, errno);
	scan.tracefs = st.st_dev;
	scan.our_pids = has_our_pids(scan.proc);
	scan.online_cpus = count_cpus(sys, "online", _SC_NPROCESSORS_ONLN);
	scan.possible_cpus = count_cpus(sys, "possible", _SC_NPROCESSORS_CONF);
	scan.out = need(open_memstream(&text, &len));
	scan_all(&scan, proc);
	if (what & READ_TRACERS)
		put_sought(&scan);
	fputs("end\n", scan.out);
	if (proc)
		closedir(proc);
	strings_free(&scan.strings);
	free(scan.vmallocinfo);
	free(path);
	return need(fclose(scan.out) ? NULL : text);
}

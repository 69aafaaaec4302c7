// SPDX-License-Identifier: GPL-2.0
/* The operations of the mix. Sizes are small, as emulation makes pages dear. */
#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "churn-ops.h"

#define MAX_SUBBUF	16384

static const char *const targets[NR_TARGETS] = {
	".", "instances/a", "instances/b", "instances/c", "instances/d",
};

/* What this process has borrowed. It keeps that across operations and pauses. */
static struct reader {
	bool open;
	int fd;
	int pipe[2];
	void *map;
} reader;

const char *pick(const struct choice *c, const char *const *values)
{
	unsigned int n = 1;

	while (values[n])
		n++;
	return values[c->value % n];
}

bool put(const char *dir, const char *file, const char *value)
{
	char path[128];
	bool done;
	int fd;

	snprintf(path, sizeof(path), "%s/%s", dir, file);
	fd = open(path, O_WRONLY | O_APPEND);
	if (fd < 0)
		return false;
	done = write(fd, value, strlen(value)) > 0;
	close(fd);
	return done;
}

bool set(const struct choice *c, const char *file, const char *value)
{
	return put(targets[c->target], file, value);
}

static const char *cpu_dir(const struct choice *c)
{
	static char dir[64];

	snprintf(dir, sizeof(dir), "%s/per_cpu/cpu%d", targets[c->target], c->cpu);
	return dir;
}

/* Adds a trigger, or removes it if it is there. @removal starts with "!". */
static bool toggle(const struct choice *c, const char *file, const char *removal)
{
	return set(c, file, removal + 1) || (errno == EEXIST && set(c, file, removal));
}

/*
 * If the snapshot refuses a new size, the kernel puts the main buffer back. If a
 * reader pins that in between, any kernel warns and turns tracing off for good. So
 * sizes change under a shared lock, and readers pin under an exclusive one.
 */
static void lock_target(const struct choice *c, int how)
{
	static int fds[NR_TARGETS];
	char path[32];

	snprintf(path, sizeof(path), "/tmp/churn-%d", c->target);
	if (!fds[c->target])
		fds[c->target] = open(path, O_RDONLY | O_CREAT, 0600);
	if (flock(fds[c->target], how))
		err(1, "%s", path);
}

static bool set_size(const struct choice *c, const char *dir, const char *file, const char *kb)
{
	bool done;

	lock_target(c, LOCK_SH);
	done = put(dir, file, kb);
	lock_target(c, LOCK_UN);
	return done;
}

static bool op_mkdir(const struct choice *c)
{
	return !mkdir(targets[c->target], 0755);
}

static bool op_rmdir(const struct choice *c)
{
	return !rmdir(targets[c->target]);
}

static bool op_resize(const struct choice *c)
{
	return set_size(c, targets[c->target], "buffer_size_kb", PICK(c, "1", "12", "20", "32"));
}

static bool op_resize_cpu(const struct choice *c)
{
	return set_size(c, cpu_dir(c), "buffer_size_kb", PICK(c, "1", "16", "24", "48"));
}

static bool op_subbuf(const struct choice *c)
{
	return set_size(c, targets[c->target], "buffer_subbuf_size_kb", PICK(c, "4", "8", "16"));
}

static bool op_snapshot(const struct choice *c)
{
	return set(c, "snapshot", PICK(c, "0", "1", "1", "2"));
}

static bool op_snapshot_cpu(const struct choice *c)
{
	return put(cpu_dir(c), "snapshot", "1");
}

static bool op_snapshot_trigger(const struct choice *c)
{
	/* The second write fires it, and it does not stay to refuse every mmap. */
	return set(c, "events/ftrace/print/trigger", "snapshot") &&
	       (set(c, "trace_marker", "swap"), set(c, "events/ftrace/print/trigger", "!snapshot"));
}

static bool op_tracer(const struct choice *c)
{
	if (!set(c, "current_tracer", PICK(c, "wakeup", "irqsoff")))
		return false;
	/* It swaps under the other processes for a while. Left on, it slows everything. */
	usleep(20000);
	return set(c, "current_tracer", "nop");
}

static bool op_events(const struct choice *c)
{
	char text[900] = "";
	bool done = true;

	/* More than a page, since splice takes only full ones. */
	memset(text, 'x', sizeof(text) - 1);
	for (int i = 0; i < 6; i++)
		done &= set(c, "trace_marker", text);
	return done;
}

void release_all(void)
{
	if (!reader.open)
		return;
	if (reader.map)
		munmap(reader.map, getpagesize());
	/* The pipe goes first: its pages point at a buffer that only the file pins. */
	if (reader.pipe[0]) {
		close(reader.pipe[0]);
		close(reader.pipe[1]);
	}
	close(reader.fd);
	reader = (struct reader){ 0 };
}

static bool op_release(const struct choice *c)
{
	bool held = reader.open;

	(void)c;
	release_all();
	return held;
}

static bool borrow(const struct choice *c, const char *file)
{
	char path[128];

	release_all();
	snprintf(path, sizeof(path), "%s/%s", cpu_dir(c), file);
	reader.fd = open(path, O_RDONLY | O_NONBLOCK);
	reader.open = reader.fd >= 0;
	return reader.open;
}

static bool op_read(const struct choice *c)
{
	static char page[MAX_SUBBUF];

	/* Reading an empty buffer borrows a page too. */
	return borrow(c, PICK(c, "trace_pipe_raw", "trace_pipe_raw", "snapshot_raw")) &&
	       (read(reader.fd, page, sizeof(page)) >= 0 || errno == EAGAIN);
}

/* While it is open, resizes are refused and a freed snapshot keeps its pages. */
static bool op_iterator(const struct choice *c)
{
	lock_target(c, LOCK_EX);
	borrow(c, PICK(c, "trace", "snapshot"));
	lock_target(c, LOCK_UN);
	return reader.open;
}

static bool op_splice(const struct choice *c)
{
	struct choice here = *c;

	op_events(c);
	here.cpu = sched_getcpu();
	return borrow(&here, "trace_pipe_raw") && !pipe(reader.pipe) &&
	       splice(reader.fd, NULL, reader.pipe[1], NULL, MAX_SUBBUF, SPLICE_F_NONBLOCK) > 0;
}

static bool op_mmap(const struct choice *c)
{
	void *map;

	if (!borrow(c, "trace_pipe_raw"))
		return false;
	lock_target(c, LOCK_EX);
	map = mmap(NULL, getpagesize(), PROT_READ, MAP_SHARED, reader.fd, 0);
	lock_target(c, LOCK_UN);
	if (map == MAP_FAILED)
		return false;
	reader.map = map;
	return true;
}

static bool op_histogram(const struct choice *c)
{
	return toggle(c, EVENT "trigger",
		      PICK(c, "!hist:keys=prev_pid:size=128", "!hist:keys=next_prio:size=128"));
}

static bool op_filter(const struct choice *c)
{
	return set(c, EVENT "filter", PICK(c, "prev_pid > 1", "0", "0", "0"));
}

static bool op_uprobe(const struct choice *c)
{
	return put(".", "events/uprobes/churn/enable", PICK(c, "0", "1"));
}

static bool op_cmdlines(const struct choice *c)
{
	return put(".", "saved_cmdlines_size", PICK(c, "128", "10000", "30000"));
}

static bool op_profiler(const struct choice *c)
{
	return put(".", "function_profile_enabled", PICK(c, "0", "1"));
}

static bool op_hotplug(const struct choice *c)
{
	char dir[64];

	snprintf(dir, sizeof(dir), "/sys/devices/system/cpu/cpu%d", c->cpu);
	return put(dir, "online", PICK(c, "0", "1", "1"));
}

static bool op_remote(const struct choice *c)
{
	return put("remotes/test", "tracing_on", PICK(c, "0", "1"));
}

static bool load(const char *path, const char *parameters)
{
	int fd = open(path, O_RDONLY);
	bool loaded;

	if (fd < 0)
		return false;
	loaded = !syscall(SYS_finit_module, fd, parameters, 0);
	close(fd);
	return loaded;
}

static bool unload(const char *name)
{
	return !syscall(SYS_delete_module, name, 0);
}

/* Any module will do that brings function records. */
static bool op_module(const struct choice *c)
{
	return c->value % 2 ? load("/modules/nls_base.ko", "") : unload("nls_base");
}

/* It would eat a CPU if it stayed. */
static bool op_other_buffer(const struct choice *c)
{
	(void)c;
	return load("/modules/ring_buffer_benchmark.ko", "disable_reader=1") &&
	       unload("ring_buffer_benchmark");
}

const struct op ops[MAX_OPS] = {
	{ "mkdir",		60,	false,	op_mkdir },
	{ "rmdir",		35,	true,	op_rmdir },
	{ "resize",		110,	false,	op_resize },
	{ "resize-cpu",		70,	false,	op_resize_cpu },
	{ "subbuf",		80,	false,	op_subbuf },
	{ "snapshot",		120,	false,	op_snapshot },
	{ "snapshot-cpu",	50,	false,	op_snapshot_cpu },
	{ "snapshot-trigger",	30,	true,	op_snapshot_trigger },
	{ "tracer",		40,	true,	op_tracer },
	{ "events",		20,	false,	op_events },
	{ "read",		80,	false,	op_read },
	{ "iterator",		15,	false,	op_iterator },
	{ "splice",		60,	false,	op_splice },
	{ "mmap",		50,	false,	op_mmap },
	{ "release",		90,	false,	op_release },
	{ "histogram",		20,	true,	op_histogram },
	{ "filter",		30,	true,	op_filter },
	{ "uprobe",		12,	true,	op_uprobe },
	{ "cmdlines",		12,	true,	op_cmdlines },
	{ "profiler",		6,	true,	op_profiler },
	{ "hotplug",		20,	true,	op_hotplug },
	{ "remote",		12,	true,	op_remote },
	{ "module",		12,	true,	op_module },
	{ "other-buffer",	5,	true,	op_other_buffer },
	{ "kprobe",		15,	true,	op_kprobe },
	{ "return-probe",	15,	true,	op_return_probe },
	{ "new-uprobe",		12,	true,	op_new_uprobe },
	{ "event-probe",	12,	true,	op_event_probe },
	{ "synthetic",		12,	true,	op_synthetic },
	{ "fprobe",		12,	true,	op_fprobe },
	{ "user-event",		12,	true,	op_user_event },
	{ "histogram-action",	15,	true,	op_histogram_action },
	{ "function-filter",	10,	true,	op_function_filter },
	{ "pid-list",		10,	true,	op_pid_list },
	{ "trigger",		12,	true,	op_trigger },
	{ "perf-uprobe",	8,	true,	op_perf_uprobe },
	{ "bpf-link",		8,	true,	op_bpf_link },
	{ "graph",		8,	true,	op_graph },
	{ "fork",		20,	false,	op_fork },
	{ "tgid",		8,	true,	op_tgid },
	{ "blktrace",		25,	false,	op_blktrace },
	{ }
};

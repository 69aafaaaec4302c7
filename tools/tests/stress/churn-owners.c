// SPDX-License-Identifier: GPL-2.0
/* The operations of the mix on what tracing holds besides ring buffers */
#include <fcntl.h>
#include <linux/blktrace_api.h>
#include <linux/fs.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "churn-ops.h"

/* Removes a dynamic event, or else defines it. Each @name stands for two. */
static bool toggle_event(const struct choice *c, const char *type, const char *group,
			 const char *name, const char *rest)
{
	char text[160];

	snprintf(text, sizeof(text), "-:%s%s%d", group, name, c->target % 2);
	if (put(".", "dynamic_events", text))
		return true;
	snprintf(text, sizeof(text), "%s:%s%d %s", type, name, c->target % 2, rest);
	return put(".", "dynamic_events", text);
}

bool op_kprobe(const struct choice *c)
{
	return toggle_event(c, "p", "", "mix/kprobe",
			    PICK(c, "vfs_statfs", "vfs_statfs a=$stack0 b=$comm"));
}

bool op_return_probe(const struct choice *c)
{
	return toggle_event(c, PICK(c, "r", "r1", "r200"), "", "mix/return", "vfs_statfs $retval");
}

bool op_new_uprobe(const struct choice *c)
{
	return toggle_event(c, PICK(c, "p", "r"), "", "mix/uprobe", "/bin/lscpu:8 a=$stack0");
}

bool op_event_probe(const struct choice *c)
{
	return toggle_event(c, "e", "", "mix/eprobe", "sched.sched_waking a=$pid");
}

bool op_synthetic(const struct choice *c)
{
	return toggle_event(c, "s", "synthetic/", "mix", "u64 a; char b[]");
}

bool op_fprobe(const struct choice *c)
{
	return toggle_event(c, "f", "", "mix/fprobe", PICK(c, "vfs_statfs", "vfs_statfs%return"));
}

/* It has no fields, as its removal would have to name them. */
bool op_user_event(const struct choice *c)
{
	return toggle_event(c, "u", "user_events/", "mix_user", "");
}

/* At the top level, as a histogram with a variable keeps its instance from being removed. */
bool op_histogram_action(const struct choice *c)
{
	static const char removal[] =
		"!hist:keys=next_pid:p=next_prio:size=128:onmax($p).save(prev_comm)";

	(void)c;
	return put(".", EVENT "trigger", removal + 1) || put(".", EVENT "trigger", removal);
}

/* Not set_ftrace_filter: if that became empty, tracers would patch every function. */
bool op_function_filter(const struct choice *c)
{
	return set(c, "set_ftrace_notrace", PICK(c, "proc_*", "proc_*", "!proc_*"));
}

bool op_pid_list(const struct choice *c)
{
	return set(c, "set_event_notrace_pid", PICK(c, "30000", "31000 32000"));
}

bool op_trigger(const struct choice *c)
{
	static const char file[] = "events/sched/sched_process_exec/trigger";

	return set(c, file, "traceon if pid == 1") || set(c, file, "!traceon");
}

static bool run_agent(const char *kind, const char *number)
{
	const char *const argv[] = { "agent", "-x", kind, number, NULL };
	int status;
	pid_t child;

	return !posix_spawn(&child, "/bin/agent", NULL, NULL, (char **)argv, environ) &&
	       waitpid(child, &status, 0) == child && !status;
}

bool op_perf_uprobe(const struct choice *c)
{
	return run_agent("uprobes", PICK(c, "1", "3"));
}

bool op_bpf_link(const struct choice *c)
{
	return run_agent("link", PICK(c, "2", "20"));
}

bool op_fork(const struct choice *c)
{
	pid_t child = fork();

	if (!child) {
		usleep(c->value % 2000);
		_exit(0);
	}
	return child > 0 && waitpid(child, NULL, 0) == child;
}

/* Only the top level has a filter of functions. */
bool op_graph(const struct choice *c)
{
	return put(".", "current_tracer", "function_graph") &&
	       (op_fork(c), put(".", "current_tracer", "nop"));
}

bool op_tgid(const struct choice *c)
{
	return set(c, "options/record-tgid", PICK(c, "0", "1"));
}

bool op_blktrace(const struct choice *c)
{
	struct blk_user_trace_setup setup = { .buf_size = 5000 << c->value % 3, .buf_nr = 2 };
	int fd = open(c->target % 2 ? "/dev/ram0" : "/dev/ram1", O_RDONLY | O_NONBLOCK);
	bool done;

	if (fd < 0)
		return false;
	done = !ioctl(fd, BLKTRACESETUP, &setup) || !ioctl(fd, BLKTRACETEARDOWN);
	close(fd);
	return done;
}

// SPDX-License-Identifier: GPL-2.0
/*
 * Usage: agent [-x] KIND NUMBER
 *
 * Use tracing as programs do and a shell cannot, then print the pid of a process
 * that keeps all of it until it is killed. With -x, exit at once instead.
 *
 *   uprobes N      N uprobes, made through perf
 *   tracepoint ID  a perf event on the tracepoint with that id
 *   workers N      500 user events, and N forked workers that inherit them
 *   link N         a BPF link to N system calls at once
 */
#include <err.h>
#include <fcntl.h>
#include <linux/bpf.h>
#include <linux/btf.h>
#include <linux/perf_event.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "result.h"

#define TRACEFS		"/sys/kernel/tracing/"
#define USER_EVENTS	500
#define USER_REG_SIZE	28	/* without the padding at its end */
#define MAX_LINKED	1024

/* From Linux 7.3, whose headers the compiler may not have */
#define ATTACH_FENTRY_MULTI	59

static char *read_whole(const char *path)
{
	const size_t room = 16 << 20;
	char *data = calloc(1, room);
	FILE *file = fopen(path, "r");

	if (!data || !file || fread(data, 1, room, file) == room)
		err(1, "%s", path);
	fclose(file);
	return data;
}

static void open_event(uint32_t type, uint64_t config, const char *path)
{
	struct perf_event_attr attr = { .size = sizeof(attr), .type = type, .config = config,
					.uprobe_path = (uintptr_t)path };

	checked(syscall(SYS_perf_event_open, &attr, 0, -1, -1, 0), "perf_event_open");
}

static void uprobes(int count)
{
	char *type = read_whole("/sys/bus/event_source/devices/uprobe/type");
	struct rlimit files = { count + 16, count + 16 };

	checked(setrlimit(RLIMIT_NOFILE, &files), "setrlimit");
	while (count--)
		open_event(strtol(type, NULL, 10), 0, "/bin/lscpu");
	free(type);
}

static void workers(int count)
{
	int fd = checked(open(TRACEFS "user_events_data", O_RDWR), "user_events_data");
	static uint32_t enabled[USER_EVENTS];
	char text[32];

	for (int i = 0; i < USER_EVENTS; i++) {
		struct {
			uint32_t size;
			uint8_t enable_bit, enable_size;
			uint16_t flags;
			uint64_t enable_addr, name_args;
			uint32_t write_index;
		} reg = { .size = USER_REG_SIZE, .enable_size = sizeof(*enabled),
			  .enable_addr = (uintptr_t)&enabled[i], .name_args = (uintptr_t)text };

		snprintf(text, sizeof(text), "agent%d u64 value", i);
		checked(ioctl(fd, _IOWR('*', 0, void *), &reg), "registering a user event");
	}
	while (count--) {
		if (checked(fork(), "fork"))
			continue;
		prctl(PR_SET_PDEATHSIG, SIGKILL);
		close(STDOUT_FILENO);
		pause();
	}
}

static const struct btf_type *next_type(const struct btf_type *type)
{
	static const struct { uint8_t once, each; } words[32] = {
		[BTF_KIND_INT] = { 1, 0 },	[BTF_KIND_ARRAY] = { 3, 0 },
		[BTF_KIND_STRUCT] = { 0, 3 },	[BTF_KIND_UNION] = { 0, 3 },
		[BTF_KIND_ENUM] = { 0, 2 },	[BTF_KIND_FUNC_PROTO] = { 0, 2 },
		[BTF_KIND_VAR] = { 1, 0 },	[BTF_KIND_DATASEC] = { 0, 3 },
		[BTF_KIND_DECL_TAG] = { 1, 0 },	[BTF_KIND_ENUM64] = { 0, 3 },
	};
	int kind = BTF_INFO_KIND(type->info);

	return (const void *)((const uint32_t *)(type + 1) + words[kind].once +
			      (size_t)words[kind].each * BTF_INFO_VLEN(type->info));
}

/* The BTF ids of @count functions of system calls that ftrace can attach to */
static void find_functions(uint32_t *ids, int count)
{
	char *traceable = read_whole(TRACEFS "available_filter_functions");
	char *btf = read_whole("/sys/kernel/btf/vmlinux");
	const struct btf_header *header = (const void *)btf;
	const char *types = btf + header->hdr_len + header->type_off;
	const char *names = btf + header->hdr_len + header->str_off;
	const struct btf_type *type = (const void *)types;
	char line[128];

	for (uint32_t id = 1; count; id++, type = next_type(type)) {
		if ((const char *)type >= types + header->type_len)
			errx(1, "%d system calls too few", count);
		if (BTF_INFO_KIND(type->info) != BTF_KIND_FUNC ||
		    !strstr(names + type->name_off, "_sys_"))
			continue;
		snprintf(line, sizeof(line), "\n%s\n", names + type->name_off);
		if (strstr(traceable, line))
			ids[--count] = id;
	}
	free(btf);
	free(traceable);
}

static void link_many(int count)
{
	static const struct bpf_insn nothing[] = {
		{ .code = BPF_ALU64 | BPF_MOV | BPF_K },
		{ .code = BPF_JMP | BPF_EXIT },
	};
	union bpf_attr load = { .prog_type = BPF_PROG_TYPE_TRACING, .insns = (uintptr_t)nothing,
				.insn_cnt = 2, .license = (uintptr_t)"GPL",
				.expected_attach_type = ATTACH_FENTRY_MULTI };
	static uint32_t ids[MAX_LINKED];
	struct {
		uint32_t prog_fd, target_fd, attach_type, flags;
		uint64_t ids, cookies;
		uint32_t count, zero;
	} create = { .attach_type = ATTACH_FENTRY_MULTI, .ids = (uintptr_t)ids, .count = count };

	if (count > MAX_LINKED)
		errx(2, "a link has at most %d functions", MAX_LINKED);
	find_functions(ids, count);
	create.prog_fd = checked(syscall(SYS_bpf, BPF_PROG_LOAD, &load, sizeof(load)), "loading");
	checked(syscall(SYS_bpf, BPF_LINK_CREATE, &create, sizeof(create)), "linking");
}

int main(int argc, char **argv)
{
	int once = argc > 1 && !strcmp(argv[1], "-x"), number;
	const char *kind;

	if (argc != 3 + once)
		errx(2, "usage: agent [-x] KIND NUMBER");
	kind = argv[1 + once];
	number = (int)strtol(argv[2 + once], NULL, 10);
	if (!once && checked(fork(), "fork"))
		return 0;

	if (!strcmp(kind, "uprobes"))
		uprobes(number);
	else if (!strcmp(kind, "tracepoint"))
		open_event(PERF_TYPE_TRACEPOINT, number, NULL);
	else if (!strcmp(kind, "workers"))
		workers(number);
	else if (!strcmp(kind, "link"))
		link_many(number);
	else
		errx(2, "there is no kind '%s'", kind);

	if (once)
		return 0;
	printf("%d\n", getpid());
	fclose(stdout);
	pause();
}

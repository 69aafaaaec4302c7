// SPDX-License-Identifier: GPL-2.0
/*
 * Reading the kernel's memory. A BPF program, attached to nothing, copies one block
 * into an array that we have mapped. Both go with our descriptors.
 */
#include <bpf/bpf.h>
#include <bpf/libbpf.h>
#include <errno.h>
#include <sys/mman.h>
#include <unistd.h>

#include "read/kernel/kernel.h"

#define BTF_FILE	"/sys/kernel/btf/vmlinux"
#define OR_MODULE	"the trace_stats module"

/* Objects of one kind lie side by side, so most reads find their block here already. */
#define BLOCK		1024
#define NR_BLOCKS	256

static struct block {
	u64	address, age;
	char	bytes[BLOCK];
} blocks[NR_BLOCKS];

static u64 age = 1;
static int program = -1;
static const void *window;

#define INSN(op, dst, src, offset, value) \
	{ .code = (op), .dst_reg = (dst), .src_reg = (src), .off = (offset), .imm = (value) }

/* Its argument is the address of a block, or 0 to ask for that of the current task. */
static int load_program(int map)
{
	/* NOLINTBEGIN(misc-redundant-expression): some of these constants are 0. */
	const struct bpf_insn insns[] = {
		INSN(BPF_LDX | BPF_MEM | BPF_DW, BPF_REG_3, BPF_REG_1, 0, 0),
		INSN(BPF_LD | BPF_IMM | BPF_DW, BPF_REG_6, BPF_PSEUDO_MAP_VALUE, 0, map),
		INSN(0, 0, 0, 0, 0),
		INSN(BPF_JMP | BPF_JEQ | BPF_K, BPF_REG_3, 0, 4, 0),
		INSN(BPF_ALU64 | BPF_MOV | BPF_X, BPF_REG_1, BPF_REG_6, 0, 0),
		INSN(BPF_ALU64 | BPF_MOV | BPF_K, BPF_REG_2, 0, 0, BLOCK),
		INSN(BPF_JMP | BPF_CALL, 0, 0, 0, BPF_FUNC_probe_read_kernel),
		INSN(BPF_JMP | BPF_EXIT, 0, 0, 0, 0),
		INSN(BPF_JMP | BPF_CALL, 0, 0, 0, BPF_FUNC_get_current_task),
		INSN(BPF_STX | BPF_MEM | BPF_DW, BPF_REG_6, BPF_REG_0, 0, 0),
		INSN(BPF_ALU64 | BPF_MOV | BPF_K, BPF_REG_0, 0, 0, 0),
		INSN(BPF_JMP | BPF_EXIT, 0, 0, 0, 0),
	};
	/* NOLINTEND(misc-redundant-expression) */

	return bpf_prog_load(BPF_PROG_TYPE_RAW_TRACEPOINT, KERNEL_READER, "GPL", insns,
			     ARRAY_SIZE(insns), NULL);
}

static bool run(u64 argument)
{
	struct bpf_test_run_opts opts;

	/* libbpf wants the padding to be 0 too. */
	memset(&opts, 0, sizeof(opts));
	opts.sz = sizeof(opts);
	opts.ctx_in = &argument;
	opts.ctx_size_in = sizeof(argument);
	return !bpf_prog_test_run_opts(program, &opts) && !opts.retval;
}

/* Return 0 or an errno. */
static int start_reader(void)
{
	struct bpf_map_create_opts opts;
	int map, error = 0;

	memset(&opts, 0, sizeof(opts));
	opts.sz = sizeof(opts);
	opts.map_flags = BPF_F_MMAPABLE;
	map = bpf_map_create(BPF_MAP_TYPE_ARRAY, KERNEL_READER, sizeof(uint32_t), BLOCK, 1, &opts);
	if (map < 0)
		return errno;

	program = load_program(map);
	if (program < 0 || !run(0))
		error = errno;
	if (!error) {
		window = mmap(NULL, BLOCK, PROT_READ, MAP_SHARED, map, 0);
		error = window == MAP_FAILED ? errno : 0;
	}
	if (error && program >= 0)
		close(program);
	close(map);
	return error;
}

static char *explain(int error)
{
	bool denied = error == EPERM || error == EACCES;

	if (denied && geteuid())
		return copy("Only root may read the kernel; run tracemem with sudo for exact "
			    "figures.");
	if (denied)
		return copy("BPF is not permitted here; exact figures take CAP_BPF and "
			    "CAP_PERFMON, or " OR_MODULE ".");
	return format("BPF cannot read this kernel (%s); exact figures take Linux 5.10 with "
		      "CONFIG_BPF_EVENTS and CONFIG_NET, or " OR_MODULE ".", strerror(error));
}

static char *try_to_open(const char *path)
{
	int error;

	if (access(path, R_OK))
		return copy("There is no " BTF_FILE "; exact figures take a kernel with "
			    "CONFIG_DEBUG_INFO_BTF, or with the patch series.");

	libbpf_set_print(NULL);
	error = start_reader();
	if (error)
		return explain(error);
	if (!kernel_types_open(path))
		return copy("libbpf cannot parse " BTF_FILE "; exact figures take a newer "
			    "libbpf, or " OR_MODULE ".");
	return NULL;
}

const char *kernel_open(const char *root)
{
	static char *path, *failure;

	if (!path) {
		path = format("%s" BTF_FILE, root);
		failure = try_to_open(path);
	}
	return failure;
}

void kernel_forget(void)
{
	age++;
}

static const char *block_at(u64 address)
{
	struct block *block = &blocks[address / BLOCK % NR_BLOCKS];

	if (block->address != address || block->age != age) {
		if (!address || !run(address))
			return NULL;
		memcpy(block->bytes, window, BLOCK);
		block->address = address;
		block->age = age;
	}
	return block->bytes;
}

bool kernel_read(void *to, u64 from, size_t size)
{
	for (size_t done = 0, len; done < size; done += len) {
		size_t offset = (from + done) % BLOCK;
		const char *block = block_at(from + done - offset);

		if (!block)
			return false;
		len = size - done < BLOCK - offset ? size - done : BLOCK - offset;
		memcpy((char *)to + done, block + offset, len);
	}
	return true;
}

int kernel_reader_fd(void)
{
	return program;
}

u64 kernel_task(void)
{
	u64 task = 0;

	if (run(0))
		memcpy(&task, window, sizeof(task));
	return task;
}

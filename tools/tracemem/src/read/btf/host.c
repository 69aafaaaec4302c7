// SPDX-License-Identifier: GPL-2.0
/*
 * The walker's host in user space; see trace_stats/walk/host.h. It cannot lock.
 */
#include <time.h>
#include <unistd.h>

#include "read/btf/host.h"
#include "read/kernel/kernel.h"
#include "read/parse.h"

#define USEC_PER_SEC		1000000LL
#define MAX_PAUSE_USEC		32000

/* The low bits of a mutex's owner are flags. */
#define MUTEX_FLAGS		7ULL

static const struct sysroot *sys;
static bool possible[MAX_CPUS];
static int64_t waiting_since;

/* The caches of kmalloc() that some architectures do without */
static struct {
	size_t	size;
	bool	missing;
} caches[] = { { .size = 8 }, { .size = 16 }, { .size = 32 }, { .size = 64 }, { .size = 96 },
	       { .size = 128 }, { .size = 192 } };

static char *read_below(const char *dir, const char *file)
{
	char *path = format("%s/%s", dir, file), *text = read_all(AT_FDCWD, path, NULL);

	if (text)
		trim_lines(text);
	free(path);
	return text;
}

static bool has_cache(size_t size)
{
	char *path = format("%s/sys/kernel/slab/kmalloc-%zu", sys->root, size);
	bool found = !access(path, F_OK);

	free(path);
	return found;
}

/* With O_PATH, as a real open would wait for any resize, and count as a use of the buffer. */
static u64 find_top(void)
{
	char *path = format("%s/tracing_on", sys->tracing);
	int fd = open(path, O_PATH | O_CLOEXEC);
	u64 top = kernel_get(kernel_get(kernel_file(fd), "file", "f_inode"), "inode", "i_private");

	if (fd >= 0)
		close(fd);
	free(path);
	return top;
}

/* Return false if there is nowhere to start. */
bool host_open(const struct sysroot *root, struct ts_machine *machine)
{
	char *cpus = read_below(root->root, "sys/devices/system/cpu/possible");
	char *line = read_below(root->root,
				"sys/devices/system/cpu/cpu0/cache/index0/coherency_line_size");
	bool listed = cpus && parse_cpu_list(cpus, possible);
	u64 line_bytes;

	sys = root;
	*machine = (struct ts_machine){
		.top = find_top(), .task = kernel_task(), .page_size = sys->page_size,
		.cache_line = parse_number(line, 1024, &line_bytes) && line_bytes ? line_bytes : 64,
	};
	for (unsigned int cpu = 0; listed && cpu < MAX_CPUS; cpu++)
		machine->nr_cpu_ids = possible[cpu] ? cpu + 1 : machine->nr_cpu_ids;

	/* Every kernel has this one. If we do not see it, we see none. */
	for (size_t i = 0; i < ARRAY_SIZE(caches) && has_cache(256); i++)
		caches[i].missing = !has_cache(caches[i].size);
	free(line);
	free(cpus);
	return machine->top && machine->nr_cpu_ids;
}

void host_begin_reading(void)
{
	waiting_since = 0;
	kernel_forget();
}

bool ts_host_read(void *to, u64 from, size_t size)
{
	return kernel_read(to, from, size);
}

int ts_host_member(const char *type, const char *name, struct ts_member *member)
{
	return kernel_member(type, name, member);
}

int ts_host_constant(const char *name, u32 *value)
{
	return kernel_constant(name, value);
}

bool ts_host_has_function(const char *name)
{
	return kernel_has_function(name);
}

int ts_host_symbol(const char *name, u64 *address)
{
	return kernel_symbol(sys->root, name, address);
}

bool ts_host_cpu_possible(unsigned int cpu)
{
	return possible[cpu];
}

/* A kernel for one CPU has no table of offsets, as the variable is its only copy. */
u64 ts_host_per_cpu(u64 address, unsigned int cpu)
{
	static struct ts_member pointer;
	static u64 offsets;
	static bool single;
	u64 offset;

	if (!pointer.size && !kernel_member("list_head", "next", &pointer) &&
	    ts_host_symbol("__per_cpu_offset", &offsets))
		single = !kernel_has_function("smp_call_function_many");
	if (single)
		return address;

	/* The sum wraps, as a long does in the kernel. */
	offset = kernel_pointer(offsets, cpu);
	if (!offset)
		return 0;
	return pointer.size == sizeof(u64) ? address + offset : (u32)(address + offset);
}

size_t ts_host_kmalloc_size(size_t size)
{
	size_t block = 256;

	for (size_t i = 0; i < ARRAY_SIZE(caches); i++) {
		if (size <= caches[i].size && !caches[i].missing)
			return caches[i].size;
	}
	while (block < size)
		block *= 2;
	return block;
}

/* With PREEMPT_RT, a mutex is only a wrapper. */
static u64 owner_of(u64 mutex)
{
	static struct ts_member owner, inner;

	if (!owner.size && kernel_member("mutex", "owner", &owner) &&
	    (kernel_member("mutex", "rtmutex", &inner) ||
	     kernel_member("rt_mutex_base", "owner", &owner)))
		return 0;
	return kernel_pointer(mutex + inner.offset + owner.offset, 0) & ~MUTEX_FLAGS;
}

/* What is read next must be newer than the look at the mutex, and the look newer than the rest. */
int ts_host_enter(enum ts_guard guard, u64 lock)
{
	bool busy = false;

	if (guard == TS_MUTEX && lock) {
		kernel_forget();
		busy = owner_of(lock);
	}
	kernel_forget();
	return busy ? TS_BUSY : 0;
}

int ts_host_leave(enum ts_guard guard, u64 lock)
{
	return ts_host_enter(guard, lock);
}

int ts_host_wait(unsigned int tries)
{
	struct timespec now;
	int64_t usec;

	clock_gettime(CLOCK_MONOTONIC, &now);
	usec = now.tv_sec * USEC_PER_SEC + now.tv_nsec / 1000;
	waiting_since = waiting_since ?: usec;
	if (usec - waiting_since >= PATIENCE_SECONDS * USEC_PER_SEC)
		return -ETIMEDOUT;

	usleep(tries < 5 ? 1000 << tries : MAX_PAUSE_USEC);
	kernel_forget();
	return 0;
}

/*
 * buffer_size_kb is what was asked for, which the kernel rounds up to two sub-buffers or
 * more. Each change of their size rounds it up again, and leaves the file as it was.
 */
bool ts_host_capacity(u64 buffer, unsigned int cpu, u64 *least, u64 *most)
{
	char *file = format("per_cpu/cpu%u/buffer_size_kb", cpu);
	char *text = read_below(sys->tracing, file);
	char *subbuf = format("%s/buffer_subbuf_size_kb", sys->tracing);
	struct buffer_size size = {};
	bool said = text && parse_buffer_size(text, &size) && !size.uneven;

	(void)buffer;
	*least = size.kb * 1024;
	*most = access(subbuf, F_OK) ? *least + 1024 + 2 * sys->page_size : UINT64_MAX;
	free(subbuf);
	free(text);
	free(file);
	return said;
}

void *ts_host_alloc(size_t size)
{
	return need(calloc(1, size));
}

void ts_host_free(void *memory)
{
	free(memory);
}

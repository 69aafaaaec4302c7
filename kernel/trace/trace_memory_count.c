// SPDX-License-Identifier: GPL-2.0
/*
 * Counters for the memory of tracing that a read cannot afford to go and find.
 * Its owners change them where they make and destroy an object.
 */
#include <linux/atomic.h>
#include <linux/hashtable.h>
#include <linux/mm.h>
#include <linux/objpool.h>
#include <linux/percpu.h>
#include <linux/ring_buffer.h>
#include <linux/slab.h>
#include <linux/spinlock.h>
#include <linux/vmalloc.h>
#include <asm/sections.h>

#include "trace_memory.h"

struct trace_mem_counts {
	atomic64_t	bytes[TRACE_MEM_NR_KEYS];
};

static struct trace_mem_counts all_counts;
static DEFINE_PER_CPU(struct trace_mem_counts, cpu_counts);

void __trace_mem_add(enum trace_mem_key key, int cpu, s64 bytes)
{
	atomic64_add(bytes, &all_counts.bytes[key]);
	if (cpu != RING_BUFFER_ALL_CPUS)
		atomic64_add(bytes, &per_cpu(cpu_counts, cpu).bytes[key]);
}

/**
 * trace_mem_add_counts - add what the owners have counted
 * @usage: What to add to
 * @cpu: A CPU, or RING_BUFFER_ALL_CPUS
 */
void trace_mem_add_counts(struct trace_mem_usage *usage, int cpu)
{
	struct trace_mem_counts *counts;
	int key;

	counts = cpu == RING_BUFFER_ALL_CPUS ? &all_counts : per_cpu_ptr(&cpu_counts, cpu);
	for (key = 0; key < TRACE_MEM_NR_KEYS; key++)
		usage->bytes[key] += atomic64_read(&counts->bytes[key]);
}

/**
 * trace_mem_size - the memory that an allocation really takes
 * @ptr: What kmalloc(), vmalloc() or kstrdup_const() returned, or NULL
 *
 * Return: Its size, as the allocator has rounded it.
 */
s64 trace_mem_size(const void *ptr)
{
	struct vm_struct *area;

	if (ZERO_OR_NULL_PTR(ptr))
		return 0;

	if (is_vmalloc_addr(ptr)) {
		/* On some architectures, a constant string lies there too. */
		area = find_vm_area(ptr);
		if (!area || area->addr != ptr || !(area->flags & VM_ALLOC))
			return 0;
		return (s64)area->nr_pages * (PAGE_SIZE + sizeof(struct page *)) + sizeof(*area);
	}

	return is_kernel_rodata((unsigned long)ptr) ? 0 : ksize(ptr);
}

/**
 * trace_mem_pool_size - the memory of a pool of objects
 * @pool: The pool
 *
 * Return: The bytes of its objects and of what it keeps them in.
 */
s64 trace_mem_pool_size(struct objpool_head *pool)
{
	s64 size = trace_mem_size(pool->cpu_slots);
	int cpu;

	for_each_possible_cpu(cpu)
		size += trace_mem_size(pool->cpu_slots[cpu]);
	return size;
}

/*
 * Some objects cannot be measured again as they go, because they have changed
 * or are half torn down. For those, this table remembers what was counted.
 */
struct trace_mem_charge {
	struct hlist_node	node;
	const void		*owner;
	size_t			bytes;
	enum trace_mem_key	key;
};

static DEFINE_HASHTABLE(charges, 10);
static DEFINE_SPINLOCK(charges_lock);

/* Put @new, which can be NULL, in the place of what @owner was charged. */
static void replace_charge(const void *owner, struct trace_mem_charge *new)
{
	struct trace_mem_charge *old;
	unsigned long flags;

	spin_lock_irqsave(&charges_lock, flags);
	hash_for_each_possible(charges, old, node, (unsigned long)owner) {
		if (old->owner == owner)
			break;
	}
	if (new) {
		hash_add(charges, &new->node, (unsigned long)owner);
		trace_mem_add(new->key, new->bytes);
	}
	if (old) {
		hash_del(&old->node);
		trace_mem_sub(old->key, old->bytes);
	}
	spin_unlock_irqrestore(&charges_lock, flags);
	kfree(old);
}

void __trace_mem_charge(enum trace_mem_key key, const void *owner, size_t bytes, gfp_t gfp)
{
	const size_t size = sizeof(struct trace_mem_charge);
	struct trace_mem_charge *charge;

	/* Statistics are no reason to fail, so the object then goes uncounted. */
	charge = kmalloc(size, gfp | __GFP_NOWARN);
	if (!charge)
		return;

	charge->owner = owner;
	charge->bytes = bytes + kmalloc_size_roundup(size);
	charge->key = key;
	replace_charge(owner, charge);
}

void __trace_mem_uncharge(const void *owner)
{
	replace_charge(owner, NULL);
}

// SPDX-License-Identifier: GPL-2.0
/*
 * KUnit tests of tracing's memory statistics, on real ring buffers.
 * They expect nothing else to resize or create a buffer meanwhile.
 */
#include <kunit/test.h>
#include <linux/cpumask.h>
#include <linux/ring_buffer.h>
#include <linux/seq_file.h>
#include <linux/sizes.h>
#include <linux/slab.h>
#include <linux/trace.h>
#include <linux/vmalloc.h>

#include "ring_buffer_memory.h"
#include "trace.h"

#define ALL_CPUS	RING_BUFFER_ALL_CPUS

/* The smallest buffer has two sub-buffers, and the reader has its own. */
#define MIN_PAGES	3

/* A capacity that needs @n sub-buffers of one page, whatever their header */
static unsigned long capacity(int n)
{
	return n * PAGE_SIZE - PAGE_SIZE / 2;
}

static u64 on_one_cpu(int pages)
{
	return (u64)pages * PAGE_SIZE;
}

static u64 on_all_cpus(int pages)
{
	return on_one_cpu(pages) * num_online_cpus();
}

static int first_cpu(void)
{
	return cpumask_first(cpu_online_mask);
}

static u64 gathered(enum trace_mem_key key)
{
	struct trace_mem_usage usage = { };

	trace_mem_gather(&usage, ALL_CPUS);
	return usage.bytes[key];
}

/* What a test has made, for fixture_exit() to free however the test ends */
struct fixture {
	struct trace_buffer	*buffers[2];
	struct trace_array	*tr;
};

static struct trace_buffer *new_buffer(struct kunit *test, int n)
{
	struct fixture *f = test->priv;
	struct trace_buffer **slot = f->buffers[0] ? &f->buffers[1] : &f->buffers[0];

	*slot = ring_buffer_alloc(capacity(n), RB_FL_OVERWRITE);
	KUNIT_ASSERT_NOT_NULL(test, *slot);
	return *slot;
}

static struct trace_array *new_instance(struct kunit *test)
{
	struct fixture *f = test->priv;

	f->tr = trace_array_get_by_name("trace_memory_kunit", NULL);
	KUNIT_ASSERT_NOT_NULL(test, f->tr);
	return f->tr;
}

static void resize(struct kunit *test, struct trace_buffer *buffer, int n, int cpu)
{
	KUNIT_ASSERT_EQ(test, ring_buffer_resize(buffer, capacity(n), cpu), 0);
}

static int fixture_init(struct kunit *test)
{
	if (tracing_check_open_get_tr(NULL))
		kunit_skip(test, "tracing is disabled or locked down");

	test->priv = kunit_kzalloc(test, sizeof(struct fixture), GFP_KERNEL);
	return test->priv ? 0 : -ENOMEM;
}

static void fixture_exit(struct kunit *test)
{
	struct fixture *f = test->priv;
	int i;

	if (!f)
		return;

	for (i = 0; i < ARRAY_SIZE(f->buffers); i++) {
		if (f->buffers[i])
			ring_buffer_free(f->buffers[i]);
	}
	if (f->tr) {
		trace_array_put(f->tr);
		KUNIT_EXPECT_EQ(test, trace_array_destroy(f->tr), 0);
	}
	memset(f, 0, sizeof(*f));
}

static void test_allocate(struct kunit *test)
{
	struct trace_buffer *buffer = new_buffer(test, 10);
	int cpu;

	KUNIT_EXPECT_EQ(test, ring_buffer_mem(buffer, ALL_CPUS), on_all_cpus(11));
	for_each_possible_cpu(cpu)
		KUNIT_EXPECT_EQ(test, ring_buffer_mem(buffer, cpu),
				on_one_cpu(cpu_online(cpu) ? 11 : 0));
}

static void test_grow_and_shrink(struct kunit *test)
{
	struct trace_buffer *buffer = new_buffer(test, 10);

	resize(test, buffer, 40, ALL_CPUS);
	KUNIT_EXPECT_EQ(test, ring_buffer_mem(buffer, ALL_CPUS), on_all_cpus(41));
	resize(test, buffer, 5, ALL_CPUS);
	KUNIT_EXPECT_EQ(test, ring_buffer_mem(buffer, ALL_CPUS), on_all_cpus(6));
	resize(test, buffer, 1, ALL_CPUS);
	KUNIT_EXPECT_EQ(test, ring_buffer_mem(buffer, ALL_CPUS), on_all_cpus(MIN_PAGES));
}

static void test_uneven(struct kunit *test)
{
	struct trace_buffer *buffer = new_buffer(test, 10);

	resize(test, buffer, 30, first_cpu());
	KUNIT_EXPECT_EQ(test, ring_buffer_mem(buffer, first_cpu()), on_one_cpu(31));
	KUNIT_EXPECT_EQ(test, ring_buffer_mem(buffer, ALL_CPUS), on_all_cpus(11) + on_one_cpu(20));
}

static void test_several_batches(struct kunit *test)
{
	struct trace_buffer *buffer = new_buffer(test, 100);

	KUNIT_EXPECT_EQ(test, ring_buffer_mem(buffer, ALL_CPUS), on_all_cpus(101));
	resize(test, buffer, 30, ALL_CPUS);
	KUNIT_EXPECT_EQ(test, ring_buffer_mem(buffer, ALL_CPUS), on_all_cpus(31));
}

static void test_change_order(struct kunit *test)
{
	struct trace_buffer *buffer = new_buffer(test, 10);

	/* Ten pages fit in three sub-buffers of four. */
	KUNIT_ASSERT_EQ(test, ring_buffer_subbuf_order_set(buffer, 2), 0);
	KUNIT_EXPECT_EQ(test, ring_buffer_mem(buffer, ALL_CPUS), on_all_cpus((3 + 1) * 4));

	KUNIT_ASSERT_EQ(test, ring_buffer_subbuf_order_set(buffer, 0), 0);
	resize(test, buffer, 10, ALL_CPUS);
	KUNIT_EXPECT_EQ(test, ring_buffer_mem(buffer, ALL_CPUS), on_all_cpus(11));
}

#ifdef CONFIG_RING_BUFFER_ALLOW_SWAP
static void test_swap_cpu(struct kunit *test)
{
	struct trace_buffer *a = new_buffer(test, 10);
	struct trace_buffer *b = new_buffer(test, 20);

	resize(test, b, 10, first_cpu());
	KUNIT_ASSERT_EQ(test, ring_buffer_swap_cpu(a, b, first_cpu()), 0);

	/* A later change counts against the new owner. */
	resize(test, a, 15, first_cpu());
	KUNIT_EXPECT_EQ(test, ring_buffer_mem(a, ALL_CPUS), on_all_cpus(11) + on_one_cpu(5));
	KUNIT_EXPECT_EQ(test, ring_buffer_mem(b, ALL_CPUS), on_all_cpus(21) - on_one_cpu(10));
}
#endif

#ifdef CONFIG_TRACER_SNAPSHOT
static void expect_array(struct kunit *test, struct trace_array *tr, int live, int snapshot)
{
	struct trace_mem_usage usage = { };

	trace_array_add_mem(tr, ALL_CPUS, &usage);
	KUNIT_EXPECT_EQ(test, usage.bytes[TRACE_MEM_BUFFERS], on_all_cpus(live));
	KUNIT_EXPECT_EQ(test, usage.bytes[TRACE_MEM_SNAPSHOT], on_all_cpus(snapshot));
}

static void test_swap_snapshot(struct kunit *test)
{
	struct trace_array *tr = new_instance(test);

	KUNIT_ASSERT_EQ(test, tracing_alloc_snapshot_instance(tr), 0);

	/* Different sizes show which buffer is counted as which. */
	resize(test, tr->array_buffer.buffer, 10, ALL_CPUS);
	resize(test, tr->snapshot_buffer.buffer, 20, ALL_CPUS);
	expect_array(test, tr, 11, 21);

	tracing_snapshot_instance(tr);
	expect_array(test, tr, 21, 11);
}
#endif

static void test_instance_comes_and_goes(struct kunit *test)
{
	u64 buffers = gathered(TRACE_MEM_BUFFERS);
	u64 snapshots = gathered(TRACE_MEM_SNAPSHOT);
	struct trace_array *tr = new_instance(test);

	resize(test, tr->array_buffer.buffer, 10, ALL_CPUS);
	KUNIT_EXPECT_EQ(test, gathered(TRACE_MEM_BUFFERS) - buffers, on_all_cpus(11));
	KUNIT_EXPECT_EQ(test, gathered(TRACE_MEM_SNAPSHOT) - snapshots,
			on_all_cpus(IS_ENABLED(CONFIG_TRACER_SNAPSHOT) ? MIN_PAGES : 0));

	fixture_exit(test);
	KUNIT_EXPECT_EQ(test, gathered(TRACE_MEM_BUFFERS), buffers);
	KUNIT_EXPECT_EQ(test, gathered(TRACE_MEM_SNAPSHOT), snapshots);
}

static void test_temp_buffer(struct kunit *test)
{
	struct trace_mem_usage arrays = { }, all = { };
	struct trace_array *tr;

	mutex_lock(&trace_types_lock);
	list_for_each_entry(tr, &ftrace_trace_arrays, list)
		trace_array_add_mem(tr, first_cpu(), &arrays);
	mutex_unlock(&trace_types_lock);
	trace_mem_gather(&all, first_cpu());

	KUNIT_EXPECT_EQ(test, all.bytes[TRACE_MEM_BUFFERS] - arrays.bytes[TRACE_MEM_BUFFERS],
			on_one_cpu(MIN_PAGES));
}

static u64 unlisted(void)
{
	struct trace_mem_usage usage = { };

	trace_mem_gather(&usage, ALL_CPUS);
	return usage.unlisted;
}

static void test_unlisted(struct kunit *test)
{
	u64 before = unlisted();

	new_buffer(test, 10);
	new_instance(test);
	KUNIT_EXPECT_EQ(test, unlisted() - before, on_all_cpus(11));

	fixture_exit(test);
	KUNIT_EXPECT_EQ(test, unlisted(), before);
}

static void test_size(struct kunit *test)
{
	void *large = vmalloc(PAGE_SIZE + 1);
	s64 size;

	KUNIT_EXPECT_EQ(test, trace_mem_size(large) >> PAGE_SHIFT, 2);
	vfree(large);

	/* Not every allocator rounds: KFENCE does not. */
	size = trace_mem_size(kunit_kzalloc(test, 1000, GFP_KERNEL));
	KUNIT_EXPECT_GE(test, size, 1000);
	KUNIT_EXPECT_LE(test, size, 1024);
	KUNIT_EXPECT_EQ(test, trace_mem_size("constant"), 0);
	KUNIT_EXPECT_EQ(test, trace_mem_size(NULL), 0);
}

static void test_charge(struct kunit *test)
{
	u64 before = gathered(TRACE_MEM_SNAPSHOT), first;

	trace_mem_charge(TRACE_MEM_SNAPSHOT, test, SZ_1K);
	first = gathered(TRACE_MEM_SNAPSHOT);
	KUNIT_EXPECT_GE(test, first - before, SZ_1K);

	trace_mem_charge(TRACE_MEM_SNAPSHOT, test, SZ_4K);
	KUNIT_EXPECT_EQ(test, gathered(TRACE_MEM_SNAPSHOT) - first, SZ_4K - SZ_1K);

	trace_mem_uncharge(test);
	trace_mem_uncharge(test);
	KUNIT_EXPECT_EQ(test, gathered(TRACE_MEM_SNAPSHOT), before);
}

/* As after a snapshot, the page goes back to a buffer that did not lend it. */
static void test_read_page(struct kunit *test)
{
	struct trace_buffer *a = new_buffer(test, 10);
	struct trace_buffer *b = new_buffer(test, 10);
	u64 before = gathered(TRACE_MEM_READ_PAGES);
	struct buffer_data_read_page *rpage = NULL;

	KUNIT_ASSERT_EQ(test, ring_buffer_alloc_read_page(a, first_cpu(), &rpage), 0);
	KUNIT_EXPECT_EQ(test, gathered(TRACE_MEM_READ_PAGES) - before, on_one_cpu(1));

	ring_buffer_free_read_page(b, first_cpu(), rpage);
	KUNIT_EXPECT_EQ(test, gathered(TRACE_MEM_READ_PAGES) - before, on_one_cpu(1));
	KUNIT_EXPECT_EQ(test, ring_buffer_mem(b, ALL_CPUS), on_all_cpus(11));

	fixture_exit(test);
	KUNIT_EXPECT_EQ(test, gathered(TRACE_MEM_READ_PAGES), before);
}

static void test_read_page_order(struct kunit *test)
{
	struct trace_buffer *buffer = new_buffer(test, 10);
	u64 before = gathered(TRACE_MEM_READ_PAGES);
	struct buffer_data_read_page *rpage = NULL;

	KUNIT_ASSERT_EQ(test, ring_buffer_alloc_read_page(buffer, first_cpu(), &rpage), 0);
	KUNIT_EXPECT_EQ(test, ring_buffer_subbuf_order_set(buffer, 2), 0);
	KUNIT_EXPECT_EQ(test, gathered(TRACE_MEM_READ_PAGES) - before, on_one_cpu(1));

	/* The reader trades its page for one of the new size. */
	KUNIT_EXPECT_EQ(test, ring_buffer_alloc_read_page(buffer, first_cpu(), &rpage), 0);
	KUNIT_EXPECT_EQ(test, gathered(TRACE_MEM_READ_PAGES) - before, on_one_cpu(4));

	/* A change of order drops the cached page. */
	ring_buffer_free_read_page(buffer, first_cpu(), rpage);
	KUNIT_EXPECT_EQ(test, ring_buffer_subbuf_order_set(buffer, 0), 0);
	KUNIT_EXPECT_EQ(test, gathered(TRACE_MEM_READ_PAGES), before);
}

static void test_metadata(struct kunit *test)
{
	u64 before = gathered(TRACE_MEM_METADATA);
	struct trace_buffer *buffer = new_buffer(test, 10);
	u64 small = gathered(TRACE_MEM_METADATA);

	/* Each sub-buffer has a descriptor in a cache line of its own. */
	resize(test, buffer, 30, first_cpu());
	KUNIT_EXPECT_GE(test, gathered(TRACE_MEM_METADATA) - small, 20ULL * cache_line_size());
	resize(test, buffer, 10, first_cpu());
	KUNIT_EXPECT_EQ(test, gathered(TRACE_MEM_METADATA), small);

	fixture_exit(test);
	KUNIT_EXPECT_EQ(test, gathered(TRACE_MEM_METADATA), before);
}

/* The CPU buffer of an iterator can change hands while it is open. */
static void test_metadata_of_iterator(struct kunit *test)
{
	struct trace_buffer *a = new_buffer(test, 10);
	struct trace_buffer *b = new_buffer(test, 10);
	u64 all = gathered(TRACE_MEM_METADATA), each = ring_buffer_slab_mem(a);
	struct ring_buffer_iter *iter;

	iter = ring_buffer_read_start(a, first_cpu(), GFP_KERNEL);
	KUNIT_ASSERT_NOT_NULL(test, iter);
	KUNIT_EXPECT_GT(test, gathered(TRACE_MEM_METADATA), all + PAGE_SIZE);
	ring_buffer_swap_cpu(a, b, first_cpu());
	ring_buffer_read_finish(iter);

	KUNIT_EXPECT_EQ(test, gathered(TRACE_MEM_METADATA), all);
	KUNIT_EXPECT_EQ(test, ring_buffer_slab_mem(a), each);
	KUNIT_EXPECT_EQ(test, ring_buffer_slab_mem(b), each);
}

static void test_no_wait(struct kunit *test)
{
	u64 before = gathered(TRACE_MEM_BUFFERS), during;

	/* A resize holds this from start to end. */
	mutex_lock(&trace_types_lock);
	during = gathered(TRACE_MEM_BUFFERS);
	mutex_unlock(&trace_types_lock);
	KUNIT_EXPECT_EQ(test, during, before);
}

static struct kunit_case accounting_cases[] = {
	KUNIT_CASE(test_allocate),
	KUNIT_CASE(test_grow_and_shrink),
	KUNIT_CASE(test_uneven),
	KUNIT_CASE(test_several_batches),
	KUNIT_CASE(test_change_order),
#ifdef CONFIG_RING_BUFFER_ALLOW_SWAP
	KUNIT_CASE(test_swap_cpu),
#endif
#ifdef CONFIG_TRACER_SNAPSHOT
	KUNIT_CASE(test_swap_snapshot),
#endif
	KUNIT_CASE(test_instance_comes_and_goes),
	KUNIT_CASE(test_unlisted),
	KUNIT_CASE(test_size),
	KUNIT_CASE(test_charge),
	KUNIT_CASE(test_read_page),
	KUNIT_CASE(test_read_page_order),
	KUNIT_CASE(test_metadata),
	KUNIT_CASE(test_metadata_of_iterator),
	KUNIT_CASE(test_no_wait),
	KUNIT_CASE(test_temp_buffer),
	{ }
};

static struct kunit_suite accounting_suite = {
	.name		= "trace_memory",
	.init		= fixture_init,
	.exit		= fixture_exit,
	.test_cases	= accounting_cases,
};

#define BOTH_BUFFERS	(BIT(TRACE_MEM_BUFFERS) | BIT(TRACE_MEM_SNAPSHOT))

static struct seq_file *new_output(struct kunit *test)
{
	struct seq_file *m = kunit_kzalloc(test, sizeof(*m), GFP_KERNEL);

	KUNIT_ASSERT_NOT_NULL(test, m);
	m->size = SZ_1K;
	m->buf = kunit_kzalloc(test, m->size + 1, GFP_KERNEL);
	KUNIT_ASSERT_NOT_NULL(test, m->buf);
	return m;
}

static void expect_list(struct kunit *test, u64 buffers, u64 snapshot, const char *text)
{
	struct seq_file *m = new_output(test);
	struct trace_mem_usage usage = { };

	usage.bytes[TRACE_MEM_BUFFERS] = buffers;
	usage.bytes[TRACE_MEM_SNAPSHOT] = snapshot;
	trace_mem_print_list(m, BOTH_BUFFERS, &usage);
	KUNIT_EXPECT_STREQ(test, m->buf, text);
}

static void test_list(struct kunit *test)
{
	expect_list(test, 398208 * SZ_1K, 0,
		    "total:                   398208\n"
		    "buffers_mem:             398208\n"
		    "snapshot_buffers_mem:         0\n");
}

static void test_total_adds_as_printed(struct kunit *test)
{
	expect_list(test, 2 * SZ_1K - 1, 3 * SZ_1K - 1,
		    "total:                        3\n"
		    "buffers_mem:                  1\n"
		    "snapshot_buffers_mem:         2\n");
}

static void test_beyond_32_bits(struct kunit *test)
{
	expect_list(test, BIT_ULL(42), BIT_ULL(42),
		    "total:               8589934592\n"
		    "buffers_mem:         4294967296\n"
		    "snapshot_buffers_mem: 4294967296\n");
}

static void test_page_sum(struct kunit *test)
{
	struct seq_file *m = new_output(test);
	struct trace_mem_usage usage = { };

	usage.bytes[TRACE_MEM_BUFFERS] = SZ_8K;
	usage.bytes[TRACE_MEM_SNAPSHOT] = SZ_4K;
	trace_mem_print_sum(m, trace_mem_keys(TRACE_MEM_F_PAGES), &usage);
	KUNIT_EXPECT_STREQ(test, m->buf, "12\n");
}

static void test_table(struct kunit *test)
{
	struct seq_file *m = new_output(test);
	struct trace_mem_usage usage = { };

	usage.bytes[TRACE_MEM_BUFFERS] = SZ_8K;
	trace_mem_print_header(m, BOTH_BUFFERS);
	trace_mem_print_row(m, BOTH_BUFFERS, &usage, NULL);
	trace_mem_print_row(m, BOTH_BUFFERS, &usage, "a b\tc\nd\\e");
	KUNIT_EXPECT_STREQ(test, m->buf,
			   "buffers_mem snapshot_buffers_mem instance\n"
			   "          8                    0 /\n"
			   "          8                    0 a\\040b\\011c\\012d\\134e\n");
}

static struct kunit_case format_cases[] = {
	KUNIT_CASE(test_list),
	KUNIT_CASE(test_total_adds_as_printed),
	KUNIT_CASE(test_beyond_32_bits),
	KUNIT_CASE(test_page_sum),
	KUNIT_CASE(test_table),
	{ }
};

static struct kunit_suite format_suite = {
	.name		= "trace_memory_format",
	.test_cases	= format_cases,
};

kunit_test_suites(&accounting_suite, &format_suite);

// SPDX-License-Identifier: GPL-2.0
/*
 * The ring buffers of other users, such as ring_buffer_benchmark.
 *
 * The only list of all ring buffers is that of their CPU hotplug state. A
 * buffer leaves it before it is freed, under cpuhp_state_mutex. But it joins
 * before its own mutex is initialized, so we poll that and never take it.
 */
#include <linux/cpuhotplug.h>
#include <linux/sched/signal.h>
#include <linux/string.h>

#include "layout.h"

/* The name goes on with "prepare", which older kernels misspell. */
#define STATE_NAME	"trace/RB:"

static struct mutex *state_mutex;	/* cpuhp_state_mutex */
static struct hlist_head *all_buffers;	/* newest first */

/* The buffers of trace arrays that a walk of all_buffers has yet to meet */
struct cursor {
	struct list_head	*node;
	void			*live, *snapshot;
};

static void next_array(struct cursor *cursor)
{
	cursor->node = cursor->node->next;
	if (cursor->node != ts_layout.ftrace_trace_arrays)
		ts_array_buffers(ts_array_of(cursor->node), &cursor->live, &cursor->snapshot);
}

/* Both lists are in the order of creation, so there is no need to search. */
static bool belongs_to_tracing(struct cursor *cursor, void *buffer)
{
	if (buffer == cursor->live)
		cursor->live = NULL;
	else if (buffer == cursor->snapshot)
		cursor->snapshot = NULL;
	else
		return buffer == *ts_layout.temp_buffer;

	if (!cursor->live && !cursor->snapshot)
		next_array(cursor);
	return true;
}

static int walk(int cpu, struct trace_mem_usage *usage)
{
	struct cursor cursor = { .node = ts_layout.ftrace_trace_arrays };
	struct hlist_node *node;

	next_array(&cursor);
	hlist_for_each(node, all_buffers) {
		void *buffer = (void *)node - ts_layout.buffer.node;

		if (!belongs_to_tracing(&cursor, buffer) && usage &&
		    !ts_buffer_try_add(buffer, TRACE_MEM_OTHER_BUFFERS, cpu, usage))
			return -EBUSY;
	}

	/* Otherwise we have taken buffers of tracing for those of others. */
	return cursor.node == ts_layout.ftrace_trace_arrays ? 0 : -EIO;
}

/* Follow the list in a way that cannot fault. Each node must point back. */
static bool is_list(void)
{
	struct hlist_node **link = &all_buffers->first, *node, links;

	for (; ts_peek(node, link, 0); link = &node->next) {
		if (!node)
			return true;
		if (!ts_peek(links, node, 0) || links.pprev != link)
			break;
	}
	return false;
}

/* With no @usage, this only checks that the two lists agree. */
static int lock_and_walk(int cpu, struct trace_mem_usage *usage)
{
	int err;

	if (mutex_lock_killable(state_mutex))
		return -EINTR;
	err = usage || is_list() ? walk(cpu, usage) : -EIO;
	mutex_unlock(state_mutex);
	return err;
}

/**
 * ts_other_buffers_add - count the ring buffers that are not tracing's
 * @cpu: The CPU to count, or TS_ALL_CPUS
 * @usage: What to add to
 *
 * Context: Holds trace_types_lock. Sleeps.
 * Return: 0, or a negative error.
 */
int ts_other_buffers_add(int cpu, struct trace_mem_usage *usage)
{
	const struct trace_mem_usage before = *usage;
	int err;

	while ((err = lock_and_walk(cpu, usage)) == -EBUSY) {
		*usage = before;
		schedule_timeout_killable(1);
		if (fatal_signal_pending(current))
			return -EINTR;
	}
	return err;
}

/**
 * ts_other_buffers_init - find the list of all ring buffers
 *
 * Return: 0, or an error from ts_fail().
 */
int ts_other_buffers_init(void)
{
	unsigned int name_offset, list_offset, size;
	const struct ts_member members[] = {
		{ "name", &name_offset, TS_POINTER },
		{ "list", &list_offset, TS_HLIST_HEAD },
		{}
	};
	char name[sizeof(STATE_NAME) - 1], *text;
	void *state;
	int err;

	err = ts_symbol("cpuhp_state_mutex", state_mutex) ?:
	      ts_symbol("cpuhp_hp_states", state) ?:
	      ts_struct("cpuhp_step", members, &size);
	if (err)
		return err;

	state += CPUHP_TRACE_RB_PREPARE * size;
	if (!ts_peek(text, state, name_offset) || !ts_peek(name, text, 0) ||
	    memcmp(name, STATE_NAME, sizeof(name)))
		return ts_mismatch("the hotplug state of ring buffers");
	all_buffers = state + list_offset;

	if (mutex_lock_killable(ts_layout.trace_types_lock))
		return ts_interrupted();
	err = lock_and_walk(TS_ALL_CPUS, NULL);
	mutex_unlock(ts_layout.trace_types_lock);
	if (err == -EINTR)
		return ts_interrupted();
	return err ? ts_mismatch("the list of ring buffers") : 0;
}

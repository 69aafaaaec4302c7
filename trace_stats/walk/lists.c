// SPDX-License-Identifier: GPL-2.0
/*
 * Following a list_head or an hlist. Both have a link onwards and then one back.
 */
#include "lists.h"

struct ts_cursor ts_start(struct ts_walk *w, enum ts_order order, u64 head, u32 offset,
			  const char *what)
{
	return (struct ts_cursor){
		.order = order, .what = what, .offset = offset,
		.head = head, .last = head, .next = ts_nth(w, head, order == TS_BACKWARDS),
	};
}

/* The next entry, or 0 at the end and after an error */
u64 ts_step(struct ts_walk *w, struct ts_cursor *cursor)
{
	bool wide = ts_pointer_size(w) == sizeof(u64);
	union { u32 narrow[2]; u64 wide[2]; } links;
	int ahead = cursor->order == TS_BACKWARDS;
	u64 node = cursor->next;

	if (w->err || (!node && cursor->order == TS_HLIST))
		return 0;

	if (!ts_host_read(&links, node, wide ? sizeof(links.wide) : sizeof(links.narrow)) ||
	    (wide ? links.wide[!ahead] : links.narrow[!ahead]) != cursor->last ||
	    ++cursor->steps > TS_MAX_STEPS) {
		ts_check(w, false, cursor->what, node);
		return 0;
	}
	cursor->last = node;
	cursor->next = wide ? links.wide[ahead] : links.narrow[ahead];
	return node == cursor->head ? 0 : node - cursor->offset;
}

u64 ts_length(struct ts_walk *w, u64 head)
{
	struct ts_cursor cursor = ts_start(w, TS_FORWARDS, head, 0, "a list");
	u64 length = 0;

	while (ts_step(w, &cursor))
		length++;
	return length;
}

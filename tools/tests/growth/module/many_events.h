/* SPDX-License-Identifier: GPL-2.0 */
#undef TRACE_SYSTEM
#define TRACE_SYSTEM many_events

#if !defined(MANY_EVENTS_H) || defined(TRACE_HEADER_MULTI_READ)
#define MANY_EVENTS_H

#include <linux/tracepoint.h>

DECLARE_EVENT_CLASS(many, TP_PROTO(int value), TP_ARGS(value),
		    TP_STRUCT__entry(__field(int, value)),
		    TP_fast_assign(__entry->value = value;),
		    TP_printk("%d", __entry->value));

/* growth.sh writes a DEFINE_EVENT() for each. */
#include "list.h"

#endif

#define TRACE_INCLUDE_PATH .
#include <trace/define_trace.h>

/* SPDX-License-Identifier: GPL-2.0 */
#ifndef TRACEMEM_MODEL_SLAB_H
#define TRACEMEM_MODEL_SLAB_H

#include "model/report.h"

struct price {
	int64_t	kb;
	enum precision {
		EXACT,
		ROUGH,		/* within 30% */
		AT_LEAST,	/* unknown; @kb is the part that could be counted */
	}	precision;
};

void report_note_events(struct report *report);
struct price removal_price(const struct report *report, const struct instance *inst);
struct price histogram_price(const struct report *report, const struct trigger *trigger);
u64 probe_bytes(const struct report *report, const struct probe *probe);

#endif

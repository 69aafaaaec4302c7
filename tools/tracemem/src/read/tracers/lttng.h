/* SPDX-License-Identifier: GPL-2.0 */
#ifndef TRACEMEM_READ_LTTNG_H
#define TRACEMEM_READ_LTTNG_H

#include "base/util.h"

char *lttng_next_session(char **xml);
u64 lttng_cpu_kb(char *xml);

#endif

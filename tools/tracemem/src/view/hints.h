/* SPDX-License-Identifier: GPL-2.0 */
#ifndef TRACEMEM_VIEW_HINTS_H
#define TRACEMEM_VIEW_HINTS_H

#include "model/advice.h"

struct strings hints_for(const struct report *report, const struct plan *plan, double seconds);

#endif

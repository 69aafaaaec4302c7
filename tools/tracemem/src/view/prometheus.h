/* SPDX-License-Identifier: GPL-2.0 */
#ifndef TRACEMEM_PROMETHEUS_H
#define TRACEMEM_PROMETHEUS_H

#include "model/lost.h"

void prometheus_report(const struct report *report);
void prometheus_lost(const struct lost *lost);

#endif

/* SPDX-License-Identifier: GPL-2.0 */
#ifndef TRACEMEM_VIEW_TRACERS_H
#define TRACEMEM_VIEW_TRACERS_H

#include "model/tracers.h"
#include "view/figure.h"

char *owner_size_cell(const struct options *opts, const struct owner *owner);
void print_tracers(const struct report *report, const struct options *opts);
void put_owners(json_t *array, const struct holdings *holdings, enum tracer tracer);
void put_tracers(json_t *root, const struct report *report);
void add_tracer_metrics(struct metrics *metrics, const struct report *report);

#endif

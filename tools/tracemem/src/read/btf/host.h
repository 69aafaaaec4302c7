/* SPDX-License-Identifier: GPL-2.0 */
#ifndef TRACEMEM_READ_BTF_HOST_H
#define TRACEMEM_READ_BTF_HOST_H

#include "read/sysroot.h"
#include "walk/walk.h"

/* How long one reading waits for changes to end */
#define PATIENCE_SECONDS	10

bool host_open(const struct sysroot *sys, struct ts_machine *machine);
void host_begin_reading(void);

#endif

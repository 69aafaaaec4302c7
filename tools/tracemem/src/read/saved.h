/* SPDX-License-Identifier: GPL-2.0 */
#ifndef TRACEMEM_READ_SAVED_H
#define TRACEMEM_READ_SAVED_H

#include "base/util.h"

char *saved_text(char *bytes, size_t len);

#endif

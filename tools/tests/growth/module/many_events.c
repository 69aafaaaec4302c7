// SPDX-License-Identifier: GPL-2.0
#include <linux/module.h>

#define CREATE_TRACE_POINTS
#include "many_events.h"

MODULE_DESCRIPTION("Events that come and go with a module");
MODULE_LICENSE("GPL");

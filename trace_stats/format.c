// SPDX-License-Identifier: GPL-2.0
/*
 * The key table and formatter of the patch series, compiled as they are.
 */
#include "../kernel/trace/trace_memory_format.c"

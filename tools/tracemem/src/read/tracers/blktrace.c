// SPDX-License-Identifier: GPL-2.0
/*
 * Block traces. Each has a relay buffer for every CPU, which outlives a killed
 * blktrace. debugfs names the disks, with a file block/DISK/traceN a buffer.
 */
#include "read/relay.h"

static void begin(struct scan *scan)
{
	const char *debugfs = relay_debugfs(scan);
	char *path = format("%s/block", debugfs ?: "");

	/* Every trace has that file, so a disk without one need not be listed. */
	if (debugfs)
		relay_find(scan, TRACER_BLKTRACE, path, "dropped");
	free(path);
}

const struct finder blktrace_finder = { .begin = begin };

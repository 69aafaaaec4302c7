#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Each check that the module makes on the running kernel catches a false layout.
# test: debian-6.12
# test-all: debian-6.1
# test-all: newest-plain
. "$(dirname "$0")/../lib.sh"
. "$HERE/misinform.sh"

module=$("$HERE/build.sh" "$1")
scratch
cp "$("$HERE/build.sh" "$1" falsified)" "$TMP"

# A variable is falsified by giving the module the name of another.
misinform global_trace global_trace init_task
misinform relay_channels relay_channels super_blocks
misinform tgid_map_max tgid_map_max init_net

"$HERE/boot.sh" "$1" checks -c 2 -f "$TMP:broken" -a "$(! has "$1" persistent || echo "$PERSISTENT_ARGS")" \
	-p "$TOP/selftests/ftrace/trace_block.c"
plan

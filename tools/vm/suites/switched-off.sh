#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# With CONFIG_TRACE_STATS off, the series adds no code and no data.
# test: 7.3
# test-all: 6.12
# test-all: 6.1
. "$(dirname "$0")/../lib.sh"
. "$VM/tree.sh"
. "$VM/compile.sh"

open_tree "$1" no-stats
compile base
without=$(cd "$tree/obj" && size "${objects[@]}")
compile "$series" KCFLAGS=-Werror
check "the same size of text, data and bss in ${#objects[@]} objects" \
	diff <(echo "$without") <(cd "$tree/obj" && size "${objects[@]}")

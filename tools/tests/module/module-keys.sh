#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# The module's files and further keys. The number is how many instances to make.
# test: debian-6.12 16
# test: debian-6.1 16
# test-all: debian-5.10 16
# test-all: debian-7.2 16
# test-all: debian-newest 16
# test-all: newest-plain 16
# test-all: kasan-plain 16
# test-all: android-plain 16
. "$(dirname "$0")/../lib.sh"

append='maxcpus=2'
! has "$1" persistent || append+=' reserve_mem=8M:2M:trace trace_instance=kept^traceoff@trace'
! has "$1" backup || append+=' trace_instance=copy=kept'

"$HERE/boot.sh" "$1" "keys $2" -c 3 -m 8192 -t 3000 -a "$append" \
	-p "$TESTS/hold.c" -p "$TOP/selftests/ftrace/trace_block.c"
plan

#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Every owner of pages against the allocator's count.
# test: newest
# test: 6.12
# test-all: android
# test-all: i386
. "$(dirname "$0")/../lib.sh"

"$TESTS/boot.sh" -c 2 -p "$TESTS/hold.c" -p "$TOP/selftests/ftrace/trace_block.c" "$1" \
	"$HERE/owners.guest.sh"
plan

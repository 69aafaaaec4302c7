#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Usage: walk-series.sh KERNEL mix|cases
# The walk against the series' counters, key by key, on a kernel that has both: with
# something of every kind in one guest, or through each script of the suite "cases" in
# a fresh one. "growth.sh KERNEL btf" does the same with its scripts.
#
# test: newest mix
# test-all: newest cases
# test-all: android mix
. "$(dirname "$0")/lib.sh"

if [[ $1 == mix ]]; then
	"$TESTS/boot.sh" -c 3 -a "maxcpus=2 $PERSISTENT_ARGS" -n walk-mix "${files[@]}" \
		-p "$TOP/selftests/ftrace/trace_block.c" -p "$TESTS/agent.c" "$kernel" "$HERE/mix.guest.sh"
else
	for file in "$TESTS"/cases/*.sh; do
		boot_case "$file" "${files[@]}" "$kernel" "$HERE/case.guest.sh" "$(basename "$file" .sh)"
	done
fi
plan

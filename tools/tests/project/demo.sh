#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# What make demo prints.
# test: newest
# test-all: android
. "$(dirname "$0")/../lib.sh"

# figure LABEL: the last number on that line of the demo.
figure() {
	sed -nE "s|^$1.* ([0-9]+)( kB)?\$|\\1|p" <<<"$output" | sed -n 1p
}

output=$(make -sC "$TOP" demo KERNEL="$1")
echo "$output"
check "the buffers are the allocator's count" \
	[ "$(figure 'buffers_mem \+')" -eq "$(figure '/proc/allocinfo, pages of ring_buffer')" ]
check "so are all the pages" [ "$(figure page_memory_kb)" -eq "$(figure '/proc/allocinfo, pages of kernel')" ]
check "the size files fall short" [ "$(figure buffer_total_size_kb)" -lt "$(figure buffers_mem:)" ]
check "it ends with the table of tracemem" grep -qw i24 <(sed '1,/^# tracemem/d' <<<"$output")
plan

#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# "make fit" on trees that differ from ours.
# test:
. "$(dirname "$0")/../lib.sh"

unset KSRC
scratch
linux=$("$VM/source.sh" 6.12)

# vendor FILE SCRIPT: ask about a tree in which sed has changed one file.
vendor() {
	rm -rf "$TMP/linux"
	mkdir "$TMP/linux"
	git -C "$linux.git" archive base kernel fs Documentation tools include/linux/relay.h |
		tar -C "$TMP/linux" -x
	cp "$linux/Makefile" "$TMP/linux"
	sed -i "$2" "$TMP/linux/$1"
	find "$TMP/linux" -printf '%p %s %T@\n' >"$TMP/files"
	status=0
	make -s -C "$TOP" fit KSRC="$TMP/linux" >"$TMP/said" 2>&1 || status=$?
}

said() { # STATUS REGEX
	((status == $1)) && grep -qE "$2" "$TMP/said"
}

vendor kernel/trace/tracing_map.c '/kmemleak_free/d'
check "fit names the folder" said 0 '^Linux 6.12: patches/v6.12$'
check "and the patch to skip" said 0 '^skip .*tables of histograms'
same "and no other" "$(grep -c ^skip "$TMP/said")" 1
check "the tree is as it was" diff "$TMP/files" <(find "$TMP/linux" -printf '%p %s %T@\n')

vendor kernel/trace/tracing_map.c 's/^\(static void \)tracing_map_array_free/\1vendor_free/'
check "a hunk in another function is an error" said 2 'for tracing_map_array_free lands in vendor_free'

vendor kernel/trace/ring_buffer.c '/free_buffer_page(to_remove_page)/d'
check "so is a core that does not apply" said 2 'first 8 patches must all apply'

# The early releases have another interface for the pages of readers. This tree only lacks the later one.
vendor kernel/trace/ring_buffer.c '/free_pages((unsigned long)(\*rpage)->data/d'
check "of two folders that lose as much, it names the line's own" said 0 '^Linux 6.12: patches/v6.12$'

vendor Makefile 's/^PATCHLEVEL.*/PATCHLEVEL = 14/'
check "a version without a folder gets one that applies" said 0 'not written for Linux 6.14'
plan

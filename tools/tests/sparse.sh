#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Print the path of a sparse that knows __typeof_unqual__. With Debian 12's,
# Linux 7.3 turns the check off, so this builds the one of Debian 14.
. "$(dirname "$0")/lib.sh"

sparse=$CACHE/sparse
lock sparse
if [[ ! -x $sparse ]]; then
	"$LIB/deps.sh" kernel
	scratch
	"$LIB/upstream.sh" forky "$TMP" sparse
	cd "$TMP"
	step "building sparse" "$LOGS/sparse.log" make -j "$JOBS" CFLAGS=-O1 sparse
	mv sparse "$sparse"
fi
echo "$sparse"

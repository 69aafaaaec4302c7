#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Every patch compiles without a warning, and needs no symbol of a later one.
# test-all: newest
# test-all: 6.12
# test-all: 6.1
. "$(dirname "$0")/../lib.sh"
. "$VM/tree.sh"
. "$HERE/compile.sh"

open_tree "$1"
for commit in $(git -C "$repo" rev-list --reverse "base..$series"); do
	check "$(git -C "$repo" log -1 --format=%s "$commit")" builds "$1" "$commit"
done
plan

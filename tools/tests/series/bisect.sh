#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Every patch compiles without a warning, and needs no symbol of a later one.
# test-all: 7.3
# test-all: 6.12
# test-all: 6.1
. "$(dirname "$0")/../lib.sh"
. "$VM/tree.sh"
. "$HERE/compile.sh"

# What the objects need from the rest of the kernel
imports() {
	(cd "$tree/obj" && nm -g "${objects[@]}") | awk '
		$1 == "U" { needed[$2] } NF == 3 { defined[$3] }
		END { for (name in needed) if (!(name in defined)) print name }'
}

builds() {
	compile "$1" KCFLAGS=-Werror && ! imports | grep -vxFf "$TMP/rest"
}

scratch
obj=$("$VM/kernel.sh" "$1")/build
open_tree "$1"
# The symbols of a whole kernel, less those of the files that the series touches
(cd "$obj" && nm -g --defined-only "${touched[@]/%.c/.o}") | awk 'NR == FNR { own[$3]; next }
	!($3 in own) { print $3 }' - <(nm "$obj/vmlinux") >"$TMP/rest"

for commit in $(git -C "$repo" rev-list --reverse "base..$series"); do
	check "$(git -C "$repo" log -1 --format=%s "$commit")" builds "$commit"
done
plan

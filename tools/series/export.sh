#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Usage: export.sh BASE
# Write patches/vBASE from the tree of edit.sh, and for the newest base also
# the plain copies of the files that the series adds.
. "$(dirname "$0")/../vm/lib.sh"
. "$SERIES/patches.sh"

base=$1
tree=$CACHE/edit/$(source_id "$base")
[[ -d $tree ]] || die "there is no tree for $base; run 'make tree KERNEL=$base'"
[[ -z $(git -C "$tree" status --porcelain) ]] || die "commit or drop the changes in $tree first"
git -C "$tree" symbolic-ref -q HEAD >/dev/null || die "finish the rebase in $tree first"
scratch

write_patches "$base" "$tree" HEAD "$TMP/patches"
mkdir -p "$TOP/patches/v$base"
rsync -rc --delete "$TMP/patches/" "$TOP/patches/v$base"
if [[ $base == "$(newest_base)" ]]; then
	write_copies "$tree" HEAD "$TMP/copies"
	for dir in "${COPY_DIRS[@]}"; do
		mkdir -p "$TOP/$dir"
		rsync -rc --delete "$TMP/copies/$dir/" "$TOP/$dir"
	done
fi
git -C "$tree" tag -f saved >/dev/null
say "wrote patches/v$base"

#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Usage: export.sh BASE
# Write patches/vBASE from the tree of edit.sh, and the folders that link to it.
# For the newest base, also write the plain copies of the files that the series
# adds, and carry what has changed to the older lines.
. "$(dirname "$0")/../vm/lib.sh"
. "$SERIES/patches.sh"

base=$1
tree=$(edit_tree "$base")
[[ -d $tree ]] || die "there is no tree for $base; run 'make tree KERNEL=$base'"
[[ -z $(git -C "$tree" status --porcelain) ]] || die "commit or drop the changes in $tree first"
git -C "$tree" symbolic-ref -q HEAD >/dev/null || die "finish the rebase in $tree first"
scratch

write_patches "$tree" base HEAD "$TMP/new"
write_cover "$base" "$TMP/new"

status=0
if [[ $base == "$(newest_base)" ]]; then
	for older in $(own_lines | sed 1d); do
		"$SERIES/carry.sh" "$base" "$older" || status=$?
		# Only 3 means that the rest was carried.
		((status == 0 || status == 3)) || exit "$status"
	done
	write_copies "$tree" HEAD "$TMP/copies"
	for dir in "${COPY_DIRS[@]}"; do
		mkdir -p "$TOP/$dir"
		rsync -rc --delete "$TMP/copies/$dir/" "$TOP/$dir"
	done
fi
rsync -rc --delete "$TMP/new/" "$TOP/patches/v$base"
git -C "$tree" tag -f saved >/dev/null

for line in $(all_lines); do
	[[ $(line_field "$line" 2) ]] || continue
	rm -rf "$TOP/patches/v$line"
	write_links "$line" "$TOP/patches/v$line"
	[[ -L $TOP/patches/v$line ]] || write_cover "$line" "$TOP/patches/v$line"
done
say "wrote patches/v$base"
exit "$status"

#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Usage: export.sh LINE
# Write patches/vLINE from the tree of edit.sh, and the folders that link to it.
# For the newest line, also write the plain copies of the files that the series
# adds, and carry what has changed to the older lines. For a folder that is made
# of links, write only its own patches.
. "$(dirname "$0")/../vm/lib.sh"
. "$SERIES/patches.sh"

line=$1
tree=$(edit_tree "$line")
[[ -d $tree ]] || die "there is no tree for $line; run 'make tree KERNEL=$line'"
[[ -z $(git -C "$tree" status --porcelain) ]] || die "commit or drop the changes in $tree first"
git -C "$tree" symbolic-ref -q HEAD >/dev/null || die "finish the rebase in $tree first"
unset KSRC
scratch
status=0

write_own() {
	local sources=() each patch
	for each in $(full_lines); do sources+=("$("$VM/source.sh" "$each")"); done
	write_patches "$tree" base HEAD "$TMP/new" "${sources[@]}"
	for patch in "$TMP"/new/*.patch; do
		[[ $(origin "$line" "${patch##*/}") != "$line" ]] ||
			cp "$patch" "$TOP/patches/v$line"/????-"${patch##*/????-}"
	done
}

carry_and_copy() {
	local older dir
	for older in $(full_lines | sed 1d); do
		"$SERIES/carry.sh" "$line" "$older" || status=$?
		# Only 3 means that the rest was carried.
		((status == 0 || status == 3)) || exit "$status"
	done
	write_copies "$tree" HEAD "$TMP/copies"
	for dir in "${COPY_DIRS[@]}"; do
		mkdir -p "$TOP/$dir"
		rsync -rc --delete "$TMP/copies/$dir/" "$TOP/$dir"
	done
}

if [[ $(line_field "$line" 2) ]]; then
	write_own
else
	write_patches "$tree" base HEAD "$TMP/new"
	write_cover "$line" "$TMP/new"
	[[ $line != "$(newest_base)" ]] || carry_and_copy
	rsync -rc --delete "$TMP/new/" "$TOP/patches/v$line"
fi
git -C "$tree" tag -f saved >/dev/null

# Oldest first, as a line can take a patch of an older one that is made of links.
for each in $(all_lines | tac); do
	[[ $(line_field "$each" 2) ]] || continue
	write_links "$each" "$TMP/$each"
	rsync -rlc --delete "$TMP/$each/" "$TOP/patches/v$each"
	write_cover "$each" "$TOP/patches/v$each"
done
say "wrote patches/v$line"
exit "$status"

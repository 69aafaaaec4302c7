#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Usage: edit.sh LINE
# Print a git tree that has the series for LINE as commits after the tag "base".
# Work that export.sh has not written to patches/ yet is never overwritten.
#
# A folder that is made of links has no Debian source to go with its own patches,
# so editing those takes a release of that line in $KSRC. So does a line that Debian
# no longer has.
. "$(dirname "$0")/../vm/lib.sh"
. "$SERIES/patches.sh"

line=$1
base=$(base_of "$line")
same=$(line_field "$line" 2)
if [[ ! $same ]]; then
	! KSRC='' obtainable "$base" || unset KSRC
elif [[ ! ${KSRC:-} || $(best_line "$KSRC") != "$line" ]]; then
	die "patches/v$line is made of links; edit them with KERNEL=$same, or its own patches with a KSRC= that it fits"
fi
commit=$("$SERIES/apply.sh" "$base")
repo=$("$VM/source.sh" "$base").git
tree=$(edit_tree "$line")

if [[ ! -d $tree ]]; then
	rm -rf "$tree.new"
	git clone -q --shared --no-checkout "$repo" "$tree.new"
	git -C "$tree.new" checkout -q -b series "$commit"
	git -C "$tree.new" tag saved
	mv "$tree.new" "$tree"
fi
cd "$tree"
if [[ $(git status --porcelain) || $(git rev-parse HEAD) != $(git rev-parse saved) ]]; then
	say "keeping the changes in this tree; 'make patches KERNEL=$line' saves them"
else
	git reset -q --hard "$commit"
	git tag -f saved >/dev/null
fi
echo "$tree"

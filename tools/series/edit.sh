#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Usage: edit.sh BASE
# Print a git tree that has the series for BASE as commits after the tag "base".
# Work that export.sh has not written to patches/ yet is never overwritten.
. "$(dirname "$0")/../vm/lib.sh"
. "$SERIES/patches.sh"

base=$1
same=$(line_field "$base" 2)
[[ ! $same ]] || die "patches/v$base is made of links; edit the series with KERNEL=$same"
# Patches may only quote lines that Debian's sources have.
unset KSRC
commit=$("$SERIES/apply.sh" "$base")
repo=$("$VM/source.sh" "$base").git
tree=$(edit_tree "$base")

if [[ ! -d $tree ]]; then
	rm -rf "$tree.new"
	git clone -q --shared --no-checkout "$repo" "$tree.new"
	git -C "$tree.new" checkout -q -b series "$commit"
	git -C "$tree.new" tag saved
	mv "$tree.new" "$tree"
fi
cd "$tree"
if [[ $(git status --porcelain) || $(git rev-parse HEAD) != $(git rev-parse saved) ]]; then
	say "keeping the changes in this tree; 'make patches KERNEL=$base' saves them"
else
	git reset -q --hard "$commit"
	git tag -f saved >/dev/null
fi
echo "$tree"

#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Usage: carry.sh NEWEST OLDER
# The tree of NEWEST has changes that its folder has not. Make the same changes
# to the same patches of OLDER, going by their subjects, and write that folder.
# A change that does not apply there is saved and named, and the status is 3.
. "$(dirname "$0")/../vm/lib.sh"
. "$SERIES/patches.sh"

newest=$1 older=$2
from=$(edit_tree "$newest")
to=$("$SERIES/edit.sh" "$older")
[[ -z $(git -C "$to" status --porcelain) && $(git -C "$to" rev-parse HEAD) == $(git -C "$to" rev-parse saved) ]] ||
	die "$to has changes of its own; run 'make patches KERNEL=$older' first"
scratch
status=0

declare -A was theirs
for patch in "$TOP/patches/v$newest"/*.patch; do was[$(subject "$patch")]=$patch; done
for patch in "$TOP/patches/v$older"/*.patch; do theirs[$(subject "$patch")]=$patch; done

left() { # FILE
	cp "$1" "$to.left-${commit:0:8}.patch"
	say "carry this to '$title' in $to by hand: $to.left-${commit:0:8}.patch"
	status=3
}

message_of() { # PATCH FILE
	git mailinfo "$2" /dev/null <"$1" >/dev/null
}

# Print a commit that has, as its diff, what has changed in this patch.
difference() {
	local -x GIT_INDEX_FILE=$TMP/index
	local old
	git -C "$from" read-tree "$commit^"
	git -C "$from" apply --cached "${was[$title]}" || return 0
	old=$(our_git -C "$from" commit-tree -m old "$(git -C "$from" write-tree)")
	our_git -C "$from" commit-tree -m "$title" -p "$old" "$commit^{tree}"
}

narrowed() { # COMMIT
	rm -rf "$TMP/one"
	write_patches "$from" "$1^" "$1" "$TMP/one"
	echo "$TMP/one"/*.patch
}

# Take the change of one patch that both lines have.
amend() {
	local change patch
	change=$(difference)
	if [[ ! $change ]]; then
		left "${now[index]}"
	elif ! git -C "$from" diff --quiet "$change^" "$change"; then
		patch=$(narrowed "$change")
		git -C "$to" apply --index "$patch" || left "$patch"
	fi
	message_of "${was[$title]}" "$TMP/was"
	message_of "${theirs[$title]}" "$TMP/theirs"
	message_of "${now[index]}" "$TMP/now"
	git merge-file -q --ours "$TMP/theirs" "$TMP/was" "$TMP/now"
	printf '%s\n\n' "$title" | cat - "$TMP/theirs" | our_git -C "$to" commit -q --amend -F -
}

write_patches "$from" base HEAD "$TMP/now.d"
now=("$TMP/now.d"/*.patch)
mapfile -t commits < <(git -C "$from" rev-list --reverse base..HEAD)

git -C "$to" reset -q --hard base
for index in "${!commits[@]}"; do
	commit=${commits[index]}
	title=$(subject "${now[index]}")
	# What the older line did without, it goes on doing without.
	[[ ${theirs[$title]:-} || ! ${was[$title]:-} ]] || continue
	patch=${theirs[$title]:-${now[index]}}
	if ! our_git -C "$to" am -q "$patch" >/dev/null; then
		our_git -C "$to" am --abort
		left "$patch"
	elif [[ ${theirs[$title]:-} && ${was[$title]:-} ]]; then
		amend
	fi
done
"$SERIES/export.sh" "$older"
exit "$status"

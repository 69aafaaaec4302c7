#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Usage: apply.sh BASE
# Apply patches/vBASE with git am in the source's repository; print the commit.
. "$(dirname "$0")/../vm/lib.sh"

base=$1
[[ -d $TOP/patches/v$base ]] || die "there is no series for Linux $base; see $TOP/patches"
repo=$("$VM/source.sh" "$base").git
lock "apply-${repo##*/}"
cd "$repo"

tag=series-$(cat "$TOP/patches/v$base"/*.patch | sha1sum | cut -c -12)
if ! git rev-parse -q --verify "$tag" >/dev/null; then
	rm -rf .git/rebase-apply .git/index.lock
	git checkout -qf --detach base
	git clean -qfdx
	step "applying patches/v$base with git am" "$LOGS/am-$base.log" \
		our_git am "$TOP/patches/v$base"/*.patch
	git tag "$tag"
fi
git rev-parse "$tag"

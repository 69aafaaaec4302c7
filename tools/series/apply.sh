#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Usage: apply.sh BASE
# Apply the folder of BASE that fits its source best, with git am in the source's
# repository, and print the commit. In a tree from $KSRC, a patch after the core is
# skipped if it does not apply.
. "$(dirname "$0")/../vm/lib.sh"
. "$SERIES/patches.sh"

base=$1
[[ -d $TOP/patches/v$base ]] || die "there is no series for Linux $base; 'make fit KSRC=DIR' says which comes closest"
source=$("$VM/source.sh" "$base")
repo=$source.git
lock "apply-${repo##*/}"
cd "$repo"

apply() {
	local line patch patches
	line=$(best_line "$source") || return
	patches=("$TOP/patches/v$line"/*.patch)
	our_git am "${patches[@]:0:CORE}" || return
	for patch in "${patches[@]:CORE}"; do
		our_git am "$patch" || { [[ ${source##*/} != "$base" ]] && our_git am --skip; } || return
	done
}

tag=series-$(for line in $(lines_of "$base"); do cat "$TOP/patches/v$line"/*.patch; done | sha1sum | cut -c -12)
if ! git rev-parse -q --verify "$tag" >/dev/null; then
	rm -rf .git/rebase-apply .git/index.lock
	git checkout -qf --detach base
	git clean -qfdx
	step "applying the series for $base with git am" "$LOGS/am-$base.log" apply
	sed -n 's/^Patch failed at [0-9]* /skipped, as it does not apply: /p' "$LOGS/am-$base.log" >&2
	git tag "$tag"
fi
git rev-parse "$tag"

#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# The patches, the plain copies and the allocations that we know of agree.
# test: 7.3
# test: 6.12
# test-all: 6.1
. "$(dirname "$0")/../lib.sh"
. "$SERIES/patches.sh"

base=$1
source=$("$VM/source.sh" "$base")
commit=$("$SERIES/apply.sh" "$base")
repo=$source.git
scratch

same_copies() {
	local dir
	for dir in "${COPY_DIRS[@]}"; do
		diff -r "$TMP/copies/$dir" "$TOP/$dir" || return
	done
}

# What a newer kernel might bring: one more allocation in a copy of kernel/trace.
notices() {
	rm -rf "$TMP/newer"
	mkdir "$TMP/newer"
	git -C "$repo" archive "$commit" kernel/trace include/linux/gfp.h | tar -C "$TMP/newer" -x
	sed -i "$2" "$TMP/newer/kernel/trace/$1"
	! "$HERE/page-sites.pl" "$TMP/newer" 2>"$TMP/said" >/dev/null && grep -q "kernel/trace/$1" "$TMP/said"
}

all_known() {
	"$HERE/page-sites.pl" "$1" >"$TMP/sites" && [[ -s $TMP/sites ]]
}

write_copies "$repo" "$commit" "$TMP/copies"
if [[ $base == "$(newest_base)" ]]; then
	check "the plain copies are what the patches add" same_copies
else
	check "the kernel's new files are those of the newest base" \
		diff -r -x '*kunit*' "$TMP/copies/kernel" "$TOP/kernel"
fi

# On another release, git would write other line numbers.
if grep -qF "Linux $(release "$base")," "$TOP/patches/v$base/cover-letter.txt"; then
	write_patches "$base" "$repo" "$commit" "$TMP/patches"
	check "the patches are as git writes them" diff -r -I '^index ' "$TMP/patches" "$TOP/patches/v$base"
fi
check "every patch says Assisted-by" absent . <(grep -Lx 'Assisted-by: LLM' "$TOP/patches/v$base"/*.patch)
check "none is signed for anyone" absent '^(Signed-off|Reviewed|Acked|Tested)-by' "$TOP/patches/v$base"/*

check "every page allocation in kernel/trace is counted or excluded" all_known "$source"
# shellcheck disable=SC2016
check "a new function that allocates is noticed" \
	notices trace_stat.c '$a void *more(void)\n{\n\treturn folio_alloc(GFP_KERNEL, 0);\n}'
check "a new call in a known function is noticed" \
	notices tracing_map.c 's/.*get_zeroed_page.*/&\n\t\talloc_pages_exact(1, 0);/'
plan

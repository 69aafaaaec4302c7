#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Usage: fit.sh TREE
# Say which folder of patches/ fits a kernel tree, and which of its patches apply.
# They are tried on a copy of the files that they change. The status is 0 if the
# core applies and no hunk lands in the wrong function.
. "$(dirname "$0")/../vm/lib.sh"
. "$SERIES/patches.sh"

tree=${1:-}
[[ $tree ]] || die "name your kernel tree: make fit KSRC=DIR"
base=$(tree_base "$tree")
[[ ! -e $tree/kernel/trace/trace_memory.c ]] || die "$tree has the series already"
scratch

# try LINE: print a row for each patch: applies, skip or WRONG, and its name.
try() (
	mkdir "$TMP/$1"
	cd "$TMP/$1"
	git init -q
	sed -n 's,^--- a/,,p' "$TOP/patches/v$1"/*.patch | sort -u |
		tar -C "$tree" -ch --ignore-failed-read -T - 2>/dev/null | tar -x
	for patch in "$TOP/patches/v$1"/*.patch; do
		if ! why=$(git apply "$patch" 2>&1); then
			verdict=skip why=$(sed -n 's/^error: \(.*\): \(patch does not\|No such\).*/\1 differs/p' <<<"$why")
		elif why=$("$SERIES/placed.py" "$patch"); then
			verdict=applies
		else
			verdict=WRONG
		fi
		name=${patch##*/}
		printf '%-8s %s  %s\n' $verdict "${name%%-*}" "$(subject "$patch")"
		[[ ! $why ]] || printf '%17s%s\n' '' "${why//$'\n'/$'\n'                 }"
	done >"$TMP/$1.rows"
	grep -v '^ ' "$TMP/$1.rows" >"$TMP/$1.verdicts"
)

core_fits() { # LINE
	[[ $(head -n "$CORE" "$TMP/$1.verdicts" | grep -c ^applies) == "$CORE" ]]
}

# Of the folders of its version, or else of all, it gets the one that loses the least.
lines=$(lines_of "$base")
for line in ${lines:-$(all_lines)}; do
	try "$line"
	echo "$(core_fits "$line" && echo 0 || echo 1) $(grep -vc ^applies "$TMP/$line.verdicts") $line"
done >"$TMP/ranks"
read -r broken lost line < <(sort -s -n -k1,1 -k2,2 "$TMP/ranks")

echo "Linux $base: patches/v$line"
cat "$TMP/$line.rows"
echo
((!broken)) || die "the first $CORE patches must all apply, so this tree needs them ported by hand"
[[ $lines ]] || echo "That folder was not written for Linux $base. Build it and run its tests."
echo "In your tree, run: git am ${TOP@Q}/patches/v$line/*.patch"
((!lost)) || echo "Where it stops at a patch marked 'skip', run: git am --skip"
! grep -q ^WRONG "$TMP/$line.verdicts" || die "leave out the patches marked WRONG; git am would take them"

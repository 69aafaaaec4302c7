# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034
# How a series in git becomes files of this project. Source this after lib.sh.

COPY_DIRS=(kernel selftests Documentation/trace)

newest_base() {
	basename -a "$TOP"/patches/v* | sort -V | sed -n '$s/^v//p'
}

# release BASE: the exact version of its source, such as 7.3.8.
release() {
	git -C "$("$VM/source.sh" "$1").git" log -1 --format=%s base | cut -d' ' -f2
}

# write_patches BASE REPO COMMIT DIR
write_patches() {
	local git=(our_git -C "$2") count
	"${git[@]}" format-patch -q --zero-commit --no-signature --abbrev=12 -o "$4" "base..$3"
	count=$("${git[@]}" rev-list --count "base..$3")
	{
		sed "s/@COUNT@/$count/; s/@RELEASE@/$(release "$1")/" "$TOP/patches/cover-letter.in"
		echo
		"${git[@]}" log --reverse --format='  %s' "base..$3"
		echo
		"${git[@]}" diff --stat=76 base "$3"
	} >"$4/cover-letter.txt"
}

# write_copies REPO COMMIT DIR: the added files, where the project keeps them.
write_copies() {
	mkdir -p "$3"
	git -C "$1" diff --name-only --diff-filter=A base "$2" | xargs git -C "$1" archive "$2" |
		tar -C "$3" -x --transform 's,^tools/testing/selftests,selftests,'
}

# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034
# Helpers for the scripts that get, build and boot kernels.
. "$(dirname "${BASH_SOURCE[0]}")/../lib/lib.sh"

VM=$TOP/tools/vm
SERIES=$TOP/tools/series
. "$VM/archive.sh"
# The options of boot.sh, for getopts
BOOT_OPTIONS=c:m:a:t:f:p:o:n:x:HTVi

# guest_cc ARCH PROGRAM SOURCE...: compile a program for a guest.
guest_cc() {
	"$(cross "$1")gcc" -O2 -Wall -Wextra -Werror -D_GNU_SOURCE -static -s -pthread -o "${@:2}"
}

# our_git ARG...: git for the repositories in the cache. With a fixed committer
# and date, the same patches always give the same commits.
our_git() {
	GIT_CONFIG_GLOBAL=/dev/null GIT_COMMITTER_DATE='2026-01-01 00:00 +0000' \
		git -c user.name=trace_stats -c user.email=trace_stats@localhost "$@"
}

# source_id BASE: BASE, with a suffix if $KSRC supplies it. The suffix changes
# when a file of that tree does.
source_id() {
	local version
	if [[ ${KSRC:-} ]]; then
		version=$(tree_base "$KSRC")
		if [[ $version == "$1" ]]; then
			echo "$1+$(cd "$KSRC" && find . -path ./.git -prune -o -type f -printf '%p %s %T@\n' |
				sort | sha1sum | cut -c -8)"
			return
		fi
	fi
	echo "$1"
}

# tree_base DIR: the base of a kernel tree, such as 6.12.
tree_base() {
	[[ -f $1/kernel/trace/trace.c ]] || die "$1 is not a Linux source tree"
	awk '$1 == "VERSION" { v = $3 } $1 == "PATCHLEVEL" { print v "." $3; exit }' "$1/Makefile"
}

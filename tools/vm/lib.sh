# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034
# Paths and small helpers for every script that runs on the host.

set -euo pipefail
shopt -s inherit_errexit

TOP=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
VM=$TOP/tools/vm
CACHE=${TRACE_STATS_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/trace_stats}
LOGS=$CACHE/logs
JOBS=${JOBS:-$(nproc)}
mkdir -p "$LOGS" "$CACHE/locks" "$CACHE/tmp"

# Variables given to our make must not reach the kernel's.
unset MAKEFLAGS MFLAGS MAKELEVEL

say() { echo "$*" >&2; }
die() { say "error: $*"; exit 1; }

# lock NAME: hold a lock until this shell exits.
lock() {
	local fd
	exec {fd}>"$CACHE/locks/$1"
	flock -n "$fd" || { say "waiting for another job that works on $1"; flock "$fd"; }
}

# scratch: set $TMP to a directory that goes when this shell exits.
scratch() {
	TMP=$(mktemp -d "$CACHE/tmp/XXXXXX")
	trap 'rm -rf "$TMP"' EXIT
}

# step TITLE LOG COMMAND...: run a long command into LOG, with a sign of life.
step() {
	local title=$1 log=$2 start=$SECONDS ticker status=0
	shift 2
	(
		while sleep 1 && kill -0 $$; do
			(((SECONDS - start) % 20)) ||
				say "  $title: $((SECONDS - start)) s, $(tail -n 1 "$log" | tr -s ' ' | cut -c -60)"
		done
	) >/dev/null &
	ticker=$!
	say "$title"
	"$@" >"$log" 2>&1 || status=$?
	kill "$ticker"
	wait "$ticker" 2>/dev/null || true
	((status == 0)) || { tail -n 25 "$log" >&2; die "$title failed; see $log"; }
}

# check NAME COMMAND...: one test result, in the form that run.sh counts.
check() {
	if "${@:2}"; then echo "ok - $1"; else echo "not ok - $1"; fi
}

# cross ARCH: the prefix of the GNU tools for a Debian architecture.
cross() {
	case $1 in
	amd64) echo x86_64-linux-gnu- ;;
	arm64) echo aarch64-linux-gnu- ;;
	i386) echo i686-linux-gnu- ;;
	*) die "unknown architecture $1" ;;
	esac
}

# guest_cc ARCH PROGRAM SOURCE...: compile one of our test programs for a guest.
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

# header FILE FIELD: the value of a "# FIELD: VALUE" line, as cases/ has them.
header() {
	sed -n "s/^# $2: //p" "$1"
}

# Kernel arguments for a persistent instance of 20 MiB, called "boot"
PERSISTENT_ARGS='reserve_mem=20M:2M:trace trace_instance=boot^traceoff@trace'

needs_module() {
	[[ $1 == debian-* || $1 == *-plain ]]
}

# module_options KERNEL: the options of boot.sh, one a line, that put the module
# at /trace_stats.ko if the kernel needs it.
module_options() {
	! needs_module "$1" || printf '%s\n' -f "$("$VM/module.sh" "$1"):/trace_stats.ko"
}

# absent REGEX FILE...: succeed if no line matches, and else show those that do.
absent() {
	local status=0
	grep -E "$@" || status=$?
	((status == 1))
}

# checkpatch ARG...: that of Linux 7.3, as older ones do not know Assisted-by.
checkpatch() {
	local linux
	linux=$("$VM/source.sh" 7.3)
	# If it finds a repository, it takes that for Linux's and looks there for licences.
	GIT_DIR=/nonexistent "$linux/scripts/checkpatch.pl" --root "$linux" --strict --quiet --terse \
		--no-summary --show-types "$@"
}

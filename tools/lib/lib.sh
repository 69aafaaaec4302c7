# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034
# Paths and small helpers for every script that runs on the host.

set -euo pipefail
shopt -s inherit_errexit

TOP=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
LIB=$TOP/tools/lib
CACHE=${TRACE_STATS_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/trace_stats}
LOGS=$CACHE/logs
JOBS=${JOBS:-$(nproc)}
# This machine's release, if it is Debian 12 or 13
DEBIAN=$(grep -soP '^VERSION_CODENAME=\K(bookworm|trixie)$' /etc/os-release || true)
# The release whose packages are downloaded
RELEASE=${DEBIAN:-bookworm}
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

# build_dir NAME: a directory for the objects of tracemem in the cache. Each checkout has its own.
build_dir() {
	echo "$CACHE/tracemem/$1-$(sha1sum <<<"$TOP" | cut -c -8)"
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

# cross ARCH: the prefix of the GNU tools for a Debian architecture.
cross() {
	case $1 in
	amd64) echo x86_64-linux-gnu- ;;
	arm64) echo aarch64-linux-gnu- ;;
	i386) echo i686-linux-gnu- ;;
	*) die "unknown architecture $1" ;;
	esac
}

# header FILE FIELD: the value of a "# FIELD: VALUE" line.
header() {
	sed -n "s/^# $2: //p" "$1"
}

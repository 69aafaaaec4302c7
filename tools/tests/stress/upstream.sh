#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Usage: upstream.sh KERNEL [GROUP]...
# The kernel's whole ftracetest suite and its ring-buffer selftest give the same
# results with the series as without it. A GROUP is a directory of ftracetest's
# test.d, or ring-buffer; each has a guest of its own.
#
# test-all: newest
# test-all: 6.12
. "$(dirname "$0")/../lib.sh"
. "$VM/tree.sh"

kernel=${1:?usage: upstream.sh KERNEL [GROUP]...}
shift
describe "$kernel"
source=$("$VM/source.sh" "$base")
selftests=$source/tools/testing/selftests
groups=("$@")
(($#)) || mapfile -t groups < <(basename -a "$selftests"/ftrace/test.d/*/ ring-buffer)
scratch

# The unpatched tests, so that both kernels get the same ones.
build_tests() {
	local cc=("$(cross "$arch")gcc" -O2 -static -s -w -D_GNU_SOURCE)
	"$LIB/deps.sh" "$arch"
	cp -r "$selftests/ftrace" "$TMP/selftests"
	install -D "$source/include/uapi/linux/trace_mmap.h" "$TMP/include/linux/trace_mmap.h"
	"${cc[@]}" -I "$TMP/include" -I "$selftests" -o "$TMP/selftests/map_test" \
		"$selftests/ring-buffer/map_test.c"
	[[ ! -e $selftests/ftrace/poll.c ]] || "${cc[@]}" -o "$TMP/selftests/poll" "$selftests/ftrace/poll.c"
}

# leave_out TEST REASON
leave_out() {
	[[ -e $TMP/selftests/test.d/$1 && " ${groups[*]} " == *" ${1%%/*} "* ]] || return 0
	rm "$TMP/selftests/test.d/$1"
	skip "$1" "$2"
}

# boot KERNEL TEST: print the results. A kernel report or a hang is one of them.
boot() {
	local name=upstream-${2//\//-}
	"$TESTS/boot.sh" -r -c 2 -m 512 -t 2400 -a rcupdate.rcu_expedited=1 -f "$TMP/selftests:/selftests" \
		-f "$HERE/ping.guest.sh:/bin/ping" -n "$name" -o "$LOGS/$name-$1" "$1" "$HERE/upstream.guest.sh" "$2" |
		grep -aE '^[A-Z]+: ' || echo "CRASH: $2"
}

# results KERNEL GROUP: after a crash, go on with a guest for each test.
results() {
	local all file
	all=$(boot "$@")
	if [[ $all != *CRASH:* || $2 == ring-buffer ]]; then
		echo "$all"
		return
	fi
	echo "CRASH: $2"
	for file in $(cd "$TMP/selftests/test.d" && find "$2" -name '*.tc' | sort); do
		boot "$1" "$file"
	done
}

# same_results GROUP: the unpatched kernel's are kept, as our changes cannot alter them.
same_results() {
	if [[ ! -e $stock/$1 ]]; then
		results "$kernel-plain" "$1" >"$TMP/stock"
		mv "$TMP/stock" "$stock/$1"
	fi
	results "$kernel" "$1" >"$TMP/patched"
	sed -nE "s/^(FAIL|CRASH|UNDEFINED): /# without the series, &/p" "$stock/$1"
	cat "$TMP/patched" >>"$TMP/all"
	grep -qv '^CRASH: ' "$TMP/patched" && diff "$stock/$1" "$TMP/patched" && return
	# The difference may be a flaky test of the unpatched run, so do not keep that.
	rm "$stock/$1"
	return 1
}

build_tests
leave_out trigger/trigger-hist-poll.tc \
	"it fails by chance on any kernel, as it expects a process to leave /proc as soon as its exit is traced"
stock=$CACHE/upstream/$kernel-$(cat "$("$VM/kernel.sh" "$kernel-plain")/image" \
	"$VM/rootfs.sh" "$0" "$HERE"/{upstream,ping}.guest.sh | sha1sum | cut -c -12)
mkdir -p "$stock"
for group in "${groups[@]}"; do
	name="$group gives the same results with and without the series"
	if ! same_results "$group"; then
		fail "$name"
	elif grep -qE '^(PASS|XFAIL): ' "$TMP/patched"; then
		pass "$name"
	else
		skip "$name" "none of its tests passes in these guests"
	fi
done
echo "# with the series: $(cut -d: -f1 "$TMP/all" | sort | uniq -c | xargs)"
plan

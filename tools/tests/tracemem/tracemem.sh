#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Usage: tracemem.sh KERNEL [1.8]
# A static tracemem in a guest, with Debian 12's libtracefs or with 1.8. Unpatched
# kernels go through it twice: as they are, and with the module.
# CAPTURES=DIR keeps the captures that it takes.
#
# test: 7.3 1.8
# test: debian-6.12
# test-all: 6.12
# test-all: debian-6.1 1.8
# test-all: android
# test-all: android-plain
# test-all: i386
. "$(dirname "$0")/../lib.sh"
. "$TOP/tools/tracemem/scripts/lib.sh"

kernel=$1
arch=$(<"$("$VM/kernel.sh" "$kernel")/arch")
binary=$("$TESTS/tracemem/build.sh" "$arch" "${@:2}")
files=(-f "$binary:/bin/tracemem" -p "$HERE/tracemem-hold.c")

harmless=()
if [[ $arch == amd64 ]]; then
	"$LIB/deps.sh" tracemem-test
	with_libraries "$(command -v strace)"
	harmless=(harmless)
fi
lost=lost
[[ $kernel != debian-* ]] || lost='lost bpf'
if needs_module "$kernel"; then
	module=$("$TESTS/module/build.sh" "$kernel")
	files+=(-f "$module:/trace_stats.ko")
	parts=("${harmless[@]}" 'look estimate' "$lost" module 'look module' estimate advice refusals)
else
	parts=("${harmless[@]}" 'look kernel' "$lost" estimate advice refusals)
fi
"$TESTS/boot.sh" -c 2 -m 1024 -n "tracemem${2:-}" ${CAPTURES:+-o "$CAPTURES"} "${files[@]}" \
	"$kernel" "tools/bench/tracemem.guest.sh" "${parts[@]}"
plan

#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Usage: growth.sh KERNEL [btf] [CASE]...
# total follows the allocator through each script in cases/, or through those
# named. Each has a fresh guest, as its lines for boot_case() ask. With "btf", each
# step also compares tracemem's walk with the series.
#
# test: newest
# test: 6.12 idle stale-kprobes blktrace
# test-all: newest btf
# test-all: 6.12
# test-all: 6.1
# test-all: android sleeping-return-probes
# any:
. "$(dirname "$0")/../lib.sh"

kernel=${1:?usage: growth.sh KERNEL [CASE]...}
shift
walk=()
if [[ ${1:-} == btf ]]; then
	walk=(-f "$("$TESTS/tracemem/build.sh" amd64):/bin/tracemem")
	shift
fi
cases=("$@")
(($#)) || mapfile -t cases < <(basename -s .sh "$HERE"/cases/*.sh)
dir=$("$VM/kernel.sh" "$kernel")
scratch

# Our kernels have no module with events of its own.
build_module() {
	cp -r "$HERE/module" "$TMP"
	seq -f 'DEFINE_EVENT(many, many_%g, TP_PROTO(int value), TP_ARGS(value));' 128 >"$TMP/module/list.h"
	# shellcheck disable=SC2046
	step "building a module with events" "$LOGS/growth-module-$kernel.log" \
		make -C "$dir/build" M="$TMP/module" $(<"$dir/flags") modules
}

for name in "${cases[@]}"; do
	file=$HERE/cases/$name.sh options=()
	[[ -e $file ]] || die "there is no case '$name'"
	case $name in
	blktrace) options=(-p "$TOP/selftests/ftrace/trace_block.c") ;;
	agents | filters) options=(-p "$TESTS/agent.c" -p "$TESTS/tracemem/crowd.c") ;;
	instances) build_module; options=(-f "$TMP/module/many_events.ko:/many_events.ko") ;;
	esac
	boot_case "$file" "${options[@]}" "${walk[@]}" -a rcupdate.rcu_expedited=1 -t 1200 "$kernel" \
		"$HERE/growth.guest.sh" "$name"
done
plan

#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Usage: faults.sh KERNEL page|slab [REGEX]
# No counter drifts when allocations fail; see faults.guest.sh. The unpatched
# kernel must give the warnings of tracing that are tolerated here.
#
# test-all: kasan page
# test-all: kasan slab
# test-all: kasan-plain slab mkdir|snapshot-trigger|blktrace
. "$(dirname "$0")/../lib.sh"

[[ ${2:-} == page || ${2:-} == slab ]] || die "usage: faults.sh KERNEL page|slab [REGEX]"
stock=(trace_rb_cpu_prepare tracepoint_probe_unregister blk_register_tracepoints)
# These are not tracing's. They warn when a module's jump labels cannot be allocated.
loader='jump_label_module_notify|jump_label_del_module'

# kmemleak's own allocations would take half of the failures.
"$TESTS/boot.sh" -V -c 3 -m 768 -t 2400 -n "faults-$2" -p "$HERE/faults-try.c" \
	-p "$TOP/selftests/ftrace/trace_block.c" \
	-x "WARNING: .* (${stock[0]}|${stock[1]}|${stock[2]}|$loader)\\+" \
	-a "maxcpus=2 kmemleak=off rcupdate.rcu_expedited=1 trace_buf_size=8000 brd.rd_nr=42" \
	"$1" "$HERE/faults.guest.sh" "${@:2}"

if ! has "$1" series; then
	for function in "${stock[@]}"; do
		check "$function() warns without the series" \
			grep -aq "WARNING: .* $function+" "$LOGS/guest-$1-faults-$2.log"
	done
fi
plan

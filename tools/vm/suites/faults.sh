#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Usage: faults.sh KERNEL page|slab [REGEX]
# No counter drifts when allocations fail; see guest/faults.sh.
#
# test-all: kasan page
# test-all: kasan slab
. "$(dirname "$0")/../lib.sh"

[[ ${2:-} == page || ${2:-} == slab ]] || die "usage: faults.sh KERNEL page|slab [REGEX]"
# Unpatched kernels warn too when a CPU's buffer cannot be allocated.
# kmemleak's own allocations would take half of the failures.
"$VM/boot.sh" -V -c 3 -m 768 -t 2400 -n "faults-$2" -p "$VM/guest/faults-try.c" \
	-x 'WARNING: .* trace_rb_cpu_prepare\+' \
	-a "lpj=4000000 maxcpus=2 kmemleak=off rcupdate.rcu_expedited=1 trace_buf_size=8000" \
	"$1" "$VM/guest/faults.sh" "${@:2}"

#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Usage: read.sh KERNEL
# What a read costs on 8 CPUs: on KERNEL, and through the module on a stock one.
# It fails if a read on KERNEL costs more than 0.8 of one of /proc/meminfo, or one
# through the module more than its limit in read.guest.sh. The guests' clocks count
# instructions, or with CLOCK=host in the environment tell real time.
. "$(dirname "$0")/../tests/lib.sh"

clock=(-V)
[[ ${CLOCK:-} != host ]] || clock=()
for kernel in "$1" debian-6.12; do
	mapfile -t module < <(module_options "$kernel")
	echo "Reading on $kernel${module:+ with the module}, 8 CPUs"
	"$TESTS/boot.sh" -r "${clock[@]}" -c 8 -m 3072 -a "trace_buf_size=8k rcupdate.rcu_expedited=1" -t 1800 \
		"${module[@]}" -p "$TESTS/counts/during.c" -p "$HERE/read_cost.c" "$kernel" "$HERE/read.guest.sh" \
		"$(needs_module "$kernel" && echo 240 || echo 1000)"
done

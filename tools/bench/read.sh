#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Usage: read.sh KERNEL
# What a read costs on 8 CPUs; walk.sh has the module's. It fails if a read costs
# more than 0.8 of one of /proc/meminfo. The guest's clock counts instructions, or
# with CLOCK=host in the environment tells real time.
. "$(dirname "$0")/../tests/lib.sh"

clock=(-V)
[[ ${CLOCK:-} != host ]] || clock=()
echo "Reading on $1, 8 CPUs"
"$TESTS/boot.sh" -r "${clock[@]}" -c 8 -m 3072 -a "trace_buf_size=8k rcupdate.rcu_expedited=1" -t 1800 \
	-p "$TESTS/counts/during.c" -p "$HERE/read_cost.c" "$1" "$HERE/read.guest.sh" 1000

#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Usage: read-scale.sh KERNEL
# How the cost of a read grows with instances and CPUs.
. "$(dirname "$0")/../tests/lib.sh"

instances=(1 24 240 1000)
echo "Time to read total_memory_kb, relative to /proc/meminfo, on $1, by number of instances"
printf '  CPUs %7d %7d %7d %7d\n' "${instances[@]}"
for cpus in 2 8 64; do
	"$TESTS/boot.sh" -r -V -c "$cpus" -m 4096 -a "trace_buf_size=1 rcupdate.rcu_expedited=1" -t 3600 \
		-p "$HERE/read_cost.c" "$1" "$HERE/read-scale.guest.sh" "${instances[@]}"
done

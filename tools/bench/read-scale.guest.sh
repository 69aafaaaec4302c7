# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# One row: the CPUs, then the cost of a read over that of /proc/meminfo for
# each number of instances given.
. /tests/lib.guest.sh
set -e

printf '  %4d' "$(nproc)"
for count; do
	instances_up_to "$count"
	costs=$(read_cost /proc/meminfo $STATS/total_memory_kb)
	echo "$costs" | awk '{ printf " %7.2f", $2 / $1 }'
done
echo

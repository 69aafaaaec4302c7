# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# What "make demo-stock" shows.
. /tests/lib.guest.sh
set -e

echo "Linux $(uname -r), unpatched and locked down, with 8 CPUs, 24 instances, a snapshot and a histogram"
. /tests/cases/android-25-buffers.sh
! has histograms || echo hist:keys=common_pid:size=131072 >events/sched/sched_process_exit/trigger

printf '\n# tracemem\n'
tracemem
echo
cat buffer_total_size_kb instances/*/buffer_total_size_kb |
	awk '{ sum += $1 } END { printf "The %d buffer_total_size_kb files add up to %.1fM.\n", NR, sum / 1024 }'

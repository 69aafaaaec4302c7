# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# What "make demo-module" shows.
. /tests/lib.guest.sh
set -e

show() {
	printf '\n# %s\n' "$*"
	"$@"
}

echo "Linux $(uname -r), unpatched, with 8 CPUs, 24 instances and a snapshot"
. /tests/cases/android-25-buffers.sh

show insmod /trace_stats.ko
show cat /sys/kernel/tracing/trace_stats/total_memory_kb
show head -n 4 /sys/kernel/tracing/trace_stats/instance_memory_kb
echo
cat buffer_total_size_kb instances/*/buffer_total_size_kb |
	awk '{ sum += $1 } END { print "The " NR " buffer_total_size_kb files add up to " sum " kB." }'

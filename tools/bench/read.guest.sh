# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Usage: read.guest.sh INSTANCES
# The cost of a read beside /proc/meminfo and the size files, and its longest
# wait during a resize.
. /tests/lib.guest.sh
set -e

sizes="$PWD/buffer_total_size_kb $PWD/instances/*/buffer_total_size_kb"
instances_up_to 24
few=$(read_cost /proc/meminfo $STATS/total_memory_kb $STATS/page_memory_kb "$sizes")
instances_up_to "$1"
many=$(read_cost /proc/meminfo $STATS/total_memory_kb $STATS/page_memory_kb)
rmdir instances/*

echo "$few $many" | awk -v many="$1" '{
	printf "  %-28s %8s %10s %11s %17s\n", "open, read and close", "", "relative", "relative to", many " instances,"
	printf "  %-28s %8s %10s %11s %17s\n", "with 24 instances", "us", "to meminfo", "size files", "relative to 24"
	printf "  %-28s %8.1f\n", "/proc/meminfo", $1
	printf "  %-28s %8.1f %10.2f\n", "every buffer_total_size_kb", $4, $4 / $1
	split("total_memory_kb page_memory_kb", name)
	for (i = 1; i <= 2; i++)
		printf "  %-28s %8.1f %10.2f %11.3f %17.2f\n", name[i], $(1 + i), $(1 + i) / $1,
			$(1 + i) / $4, ($(5 + i) / $5) / ($(1 + i) / $1)
}'

# The emulator runs one CPU at a time, for 100 ms each, and that would pass for
# waiting. On one CPU it is the guest's scheduler that shares out the time.
echo "  slowest read during a 1 GiB resize   ms  resize, ms  share"
for file in trace_stats/total_memory_kb trace_stats/page_memory_kb buffer_total_size_kb; do
	echo 1 >buffer_size_kb
	times=$(taskset 1 during $file '' "echo $((1048576 / $(nproc))) >buffer_size_kb")
	echo "$times" | awk -v name=${file#*/} \
		'{ printf "  %-28s %10.1f %11.0f %5.1f%%\n", name, $4 / 1e3, $5 / 1e3, 100 * $4 / $5 }'
done

limit=0.8
if ! printf '%s\n' "$few" "$many" | awk -v limit=$limit '$2 > limit * $1 || $3 > limit * $1 { exit 1 }'; then
	echo "error: a read costs more than $limit times one of /proc/meminfo"
	exit 1
fi

# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Show the answer beside the two other ways of getting one.
. /tests/lib.guest.sh
set -e

show() {
	printf '\n# %s\n' "$*"
	"$@"
}

. /tests/cases/android-25-buffers.sh
if has snapshot; then
	echo "Linux $(uname -r), $(nproc) CPUs, 24 instances and a snapshot"
else
	echo "Linux $(uname -r), $(nproc) CPUs and 24 instances; this kernel has no snapshots"
fi
show cat $STATS/total_memory_kb

echo
printf '%-44s %8d kB\n' "buffer_total_size_kb, added up" \
	"$(cat buffer_total_size_kb instances/*/buffer_total_size_kb | awk '{ s += $1 } END { print s }')" \
	"buffers_mem + snapshot_buffers_mem" $(($(key buffers_mem) + $(key snapshot_buffers_mem)))
if has allocinfo; then
	printf '%-44s %8d kB\n' "/proc/allocinfo, pages of ring_buffer.c" "$(page_sites_kb /ring_buffer.c:)" \
		page_memory_kb "$(cat $STATS/page_memory_kb)" \
		"/proc/allocinfo, pages of kernel/trace" "$(page_sites_kb)"
fi
show tracemem

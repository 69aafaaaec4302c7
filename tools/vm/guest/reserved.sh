# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Print MemTotal and the keys for memory that a buffer is given, as NAME=KB; and
# if there is an instance "copy", what removing it takes from VmallocUsed.
. /guest/lib.sh

meminfo() {
	awk -v key="$1:" '$1 == key { print $2 }' /proc/meminfo
}

used=$(meminfo VmallocUsed)
echo "total=$(meminfo MemTotal) persistent=$(key persistent_buffers_mem) backup=$(key backup_buffers_mem)"
echo "pages=$(cat $STATS/page_memory_kb)"
if [ -d instances/copy ] && rmdir instances/copy; then
	echo "returned=$((used - $(meminfo VmallocUsed))) left=$(key backup_buffers_mem)"
fi

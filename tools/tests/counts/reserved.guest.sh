# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Print MemTotal and the keys for memory that a buffer is given, as NAME=KB; and
# if there is an instance "copy", what removing it takes from VmallocUsed.
. /tests/lib.guest.sh

echo "persistent=$(key persistent_buffers_mem) backup=$(key backup_buffers_mem)"
echo "total=$(meminfo MemTotal) pages=$(cat $STATS/page_memory_kb)"
if [ -d instances/copy ]; then
	used=$(meminfo VmallocUsed)
	rmdir instances/copy
	echo "returned=$((used - $(meminfo VmallocUsed))) left=$(key backup_buffers_mem)"
fi

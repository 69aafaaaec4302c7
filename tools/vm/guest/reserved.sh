# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Print MemTotal and the keys for memory that a buffer is given, as NAME=KB; and
# if there is an instance "copy", what removing it takes from VmallocUsed.
. /guest/lib.sh

echo "persistent=$(key persistent_buffers_mem) backup=$(key backup_buffers_mem)"
echo "total=$(key MemTotal /proc/meminfo | tr -d ' kB') pages=$(cat $STATS/page_memory_kb)"
if [ -d instances/copy ]; then
	# The stacks of processes are vmalloc too: let those of the ended ones go.
	sleep 0.5
	grep VmallocUsed /proc/meminfo >/tmp/used
	rmdir instances/copy
	sleep 0.5
	grep VmallocUsed /proc/meminfo >>/tmp/used
	echo "returned=$(awk '{ kb = $2 - kb } END { print -kb }' /tmp/used) left=$(key backup_buffers_mem)"
fi

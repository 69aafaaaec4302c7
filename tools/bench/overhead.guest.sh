# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Usage: overhead.guest.sh MIB
# Print "write NS" for an entry of ring_buffer_benchmark, and "resize US" for
# growing a buffer to MIB and shrinking it. Each is the best of a few tries, since
# what else the host does can only add time.

set -e

now() {
	sed -n '/^now at/ { s/[^0-9]//gp; q }' /proc/timer_list
}

resize() {
	start=$(now)
	echo $(($1 * 1024)) >buffer_size_kb
	echo 16 >buffer_size_kb
	echo $((($(now) - start) / 1000))
}

# Unloading ends the module's ten-second run early, and it still reports.
write() {
	echo >trace
	insmod /modules/ring_buffer_benchmark.ko disable_reader=1
	sleep 0.2
	rmmod ring_buffer_benchmark
	awk '/ ns per entry/ { print $(NF - 3); exit }' trace
}

best() {
	for _ in 1 2 3; do "$@"; done | sort -n | sed -n "1s/^/$1 /p"
}

best resize "$1"
best write

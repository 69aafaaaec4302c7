# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# The estimate must equal what trace_stats/ says.
. /tests/tracemem/lib.guest.sh
cd $T || exit

agrees() {
	wanted="estimate $(key buffers_mem) $(key snapshot_buffers_mem)"
	tracemem --source estimate --json >/tmp/json
	same "the estimate, $1" "$(for name in source buffers_mem snapshot_buffers_mem; do
		field $name </tmp/json; done | xargs)" "$wanted"
}

agrees 'as it was'
mkdir instances/a instances/b
agrees 'with new instances'
for kb in 1 7 8 9 17 1000 4079 4080 4081; do
	echo $kb >instances/a/buffer_size_kb
	agrees "at $kb KiB"
done
echo 5000 >instances/b/per_cpu/cpu0/buffer_size_kb
agrees 'with uneven CPUs'
if [ "$CPUS" -gt 1 ]; then
	taskset 2 sh -c 'echo x >instances/a/trace_marker; echo x >instances/b/trace_marker; echo x >trace_marker'
	echo 0 >/sys/devices/system/cpu/cpu1/online
	agrees 'with a CPU that went offline after use'
	echo 1 >/sys/devices/system/cpu/cpu1/online
	: >./trace
fi
remove_instances
plan

# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Absent, late and offline CPUs. Boot 4 with maxcpus=2 and an instance "early".
. /tests/lib.guest.sh

on_cpu() {
	key buffers_mem "$STATS/per_cpu/cpu$1/total_memory_kb"
}

online() {
	echo "$2" >"/sys/devices/system/cpu/cpu$1/online"
}

load_module
name="an instance made at boot has a row"
if needs "$name" boot-instance; then
	check "$name" grep -q ' early$' $STATS/instance_memory_kb
else
	mkdir instances/early
fi
echo 500 >buffer_size_kb
exact "two CPUs absent"
same "a CPU that never ran" "$(on_cpu 2)" 0

online 2 1
exact "a late CPU"
same "a late CPU gets what the others have" "$(on_cpu 2)" "$(on_cpu 0)"

online 2 0
exact "an offline CPU"
same "an offline CPU keeps its buffers" "$(on_cpu 2)" "$(on_cpu 0)"

held=$(on_cpu 2)
echo 900 >buffer_size_kb
# Each 4 kB sub-buffer takes 4080 bytes of events.
same "and they are resized" $(($(on_cpu 2) - held)) $(((226 - 126) * 4))

held=$(on_cpu 2)
mkdir instances/a
exact "an instance made without that CPU"
same "it has no buffer there" "$(on_cpu 2)" "$held"

echo 100 >per_cpu/cpu1/buffer_size_kb
online 3 1
online 2 1
exact "late CPUs beside uneven sizes"
check "the last gets the smallest top level buffer" [ "$(on_cpu 3)" -lt "$(on_cpu 1)" ]
rmdir instances/a instances/early
exact "instances removed"
plan

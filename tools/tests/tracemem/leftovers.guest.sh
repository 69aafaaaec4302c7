# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# What a tool leaves behind: a large top level, small instances, probes,
# histograms and a block trace. The advice must give back what it says.
. /tests/tracemem/lib.guest.sh
cd $T || exit

# gives_back NAME LABEL TITLE PERCENT: run that step of fresh advice.
gives_back() {
	tracemem advise --kb >/tmp/advice
	n=$(step_titled "$3") memory=$(kernel_kb)
	check "$1: its commands work" sh -ec "$(step "$n" "$2" | grep . || echo false)"
	frees=$(step "$n" frees)
	near "$1: KiB freed" $((memory - $(kernel_kb))) "$frees" $((1024 + ${frees:-0} * $4 / 100))
}

echo 32000 >buffer_size_kb
mark .. 100
gives_back 'the top level' run 'Restore the default size' 3
same 'it has the default size, and its events' "$(cat buffer_size_kb) $(grep -c ': event' trace)" '1410 100'
: >./trace

for i in $(seq 8); do mkdir "instances/i$i" && echo 1 >"instances/i$i/buffer_size_kb"; done
tracemem advise --kb >/tmp/advice
memory=$(kernel_kb) frees=$(awk '$1 == "frees:" { kb += $2 } END { print kb + 0 }' /tmp/advice)
sed -n 's/^ *run: *//p' /tmp/advice | sh
near 'small instances: KiB freed' $((memory - $(kernel_kb))) "$frees" $((768 + frees / 4))
same 'they are gone' "[$(ls instances)]" '[]'

if needs 'a small snapshot' snapshot; then
	mkdir instances/small instances/unused
	echo 1 >instances/small/buffer_size_kb
	mark small 5
	echo 1 >instances/small/snapshot
	tracemem advise | sed -n 's/^ *run: *//p' | sh
	same 'a small snapshot keeps its instance' "$(ls instances) $(grep -c ': event' instances/small/snapshot)" 'small 5'
	remove_instances
fi

{
	for i in $(seq 150); do echo "r:stale/r$i vfs_read"; done
	printf 'p:mixed/%s vfs_read\n' used unused
} >>kprobe_events
echo 1 >events/mixed/used/enable
check 'the first screen speaks of probes' sh -c "tracemem | tr '\n' ' ' | grep -qE '152 +probes|probes_mem'"
gives_back probes 'if sure' 'Remove 150 probes of the group stale' 30
step "$(step_titled 'group mixed')" 'if sure' | sh -e
same 'the one in use is left' "$(cat kprobe_events)" 'p:mixed/used vfs_read'
: >set_event
: >kprobe_events

trigger=events/sched/sched_process_exit/trigger
echo 'hist:keys=pid:size=65536 if comm != "a b"' >>$trigger
echo 'stacktrace:1 if pid == 0' >>$trigger
triggers=$(sort $trigger)
check 'the first screen speaks of histograms' sh -c "tracemem | tr '\n' ' ' | grep -qE '1 +histogram|histogram_elements'"
gives_back 'a histogram' 'if sure' 'Remove a histogram of sched/sched_process_exit' 30
same 'the other trigger is left' "$(cut -d: -f1 $trigger)" stacktrace
step "$n" undo | sh -e
same 'and undo brings it back' "$(sort $trigger | md5sum)" "$(echo "$triggers" | md5sum)"
: >$trigger

# Debian's blktrace, with 4 sub-buffers of 2 MiB on each CPU.
[ -e /dev/ram0 ] || insmod /brd.ko rd_nr=2
kb=$((8192 * CPUS))
trace_disk() {
	blktrace -d "/dev/$1" -b "$2" -n 4 -D /tmp >/dev/null 2>&1 &
	until [ -e "/tmp/$1.blktrace.$((CPUS - 1))" ] || ! kill -0 $!; do sleep 0.2; done
}
sleep 1
unexplained=$(unexplained_kb) all=$(metric all_tracers_bytes)
trace_disk ram0 2048
check 'blktrace, with its disk and process' contains "$(unfolded -k)" "blktrace $kb ram0, blktrace[$!]"
same 'no command ends it' "$(tracemem advise | grep -c 'blktrace -d')" 0
kill -9 $!
wait
check 'killed' contains "$(unfolded -k)" "blktrace $kb ram0, no process"
near 'lost explains it' "$(unexplained_kb)" "$unexplained" 2048
near 'all tracers have it once' "$(metric all_tracers_bytes)" $((all + kb)) 256
trace_disk ram1 1024
same 'with a second of another size' "$(metric 'tracer_bytes{tracer="blktrace"}')" $((kb * 3 / 2))
kill -INT $!
wait
umount /sys/kernel/debug
check 'without debugfs' contains "$(unfolded -k)" "blktrace $kb process unknown"
mount -t debugfs debugfs /sys/kernel/debug
gives_back blktrace run 'End the block trace of ram0' 3
same 'it is gone' "$(tracemem | grep -c blktrace)" 0
rm /tmp/ram?.blktrace.*
plan

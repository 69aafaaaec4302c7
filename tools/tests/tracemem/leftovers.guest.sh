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
	frees=$(counted "$n" frees)
	near "$1: KiB freed" $((memory - $(kernel_kb))) "$frees" $((1024 + ${frees:-0} * $4 / 100))
}

echo 32000 >buffer_size_kb
mark .. 100
gives_back 'the top level' 'if sure' 'Restore the default size' 3
same 'it has the default size, and its events' "$(cat buffer_size_kb) $(grep -c ': event' trace)" '1410 100'
: >./trace

for i in $(seq 8); do mkdir "instances/i$i" && echo 1 >"instances/i$i/buffer_size_kb"; done
gives_back 'small instances' 'if sure' 'Remove idle instances' 7
same 'they are gone' "[$(ls instances)]" '[]'

for i in $(seq 100); do echo "r4096:deep/r$i vfs_read"; done >>kprobe_events
check 'the first screen speaks of probes' sh -c "tracemem | tr '\n' ' ' | grep -qE '100 +probes|probes_mem'"
gives_back 'return probes with a large maxactive' 'if sure' '100 of the group deep' 7

{
	for i in $(seq 150); do echo "r:stale/r$i vfs_read"; done
	printf 'p:mixed/%s vfs_read\n' used unused
} >>kprobe_events
echo 1 >events/mixed/used/enable
gives_back probes 'if sure' '150 of the group stale' 7
same 'the one in use is left' "$(cat kprobe_events)" 'p:mixed/used vfs_read'
: >set_event
: >kprobe_events

trigger=events/sched/sched_process_exit/trigger
echo 'hist:keys=pid:size=65536 if comm != "a b"' >>$trigger
echo 'stacktrace:1 if pid == 0' >>$trigger
triggers=$(digest <$trigger)
check 'the first screen speaks of histograms' sh -c "tracemem | tr '\n' ' ' | grep -qE '1 +histogram|histogram_elements'"
gives_back 'a histogram' 'if sure' 'Remove histograms: sched/sched_process_exit' 7
same 'the other trigger is left' "$(cut -d: -f1 $trigger)" stacktrace
step "$n" undo | sh -e
same 'and undo brings it back' "$(digest <$trigger)" "$triggers"
: >$trigger

# Each element has a key of 256 bytes here, of which the definition says nothing.
trigger=events/sched/sched_process_exec/trigger
echo 'hist:keys=filename:size=32768' >>$trigger
gives_back 'a histogram of strings' 'if sure' 'Remove histograms' 7
: >$trigger

mkdir instances/first
echo hist:name=both:keys=pid | tee -a instances/first/$trigger >>$trigger
same 'no rmdir beside a named histogram' "$(tracemem advise -B first | grep -c rmdir)" 0
tracemem advise | sed -n 's/^ *if sure: *//p' | sh
same 'the steps remove it from both' "$(cat $trigger instances/first/$trigger | grep -c ^hist)" 0
remove_instances

# Debian's blktrace, with 4 sub-buffers of 2 MiB on each CPU.
[ -e /dev/ram0 ] || insmod /brd.ko rd_nr=2
kb=$((8192 * CPUS))
trace_disk() {
	blktrace -d "/dev/$1" -b "$2" -n 4 -D /tmp >/dev/null 2>&1 &
	until [ -e "/tmp/$1.blktrace.$((CPUS - 1))" ] || ! kill -0 $!; do sleep 0.2; done
}
traces() {
	COLUMNS=200 tracemem objects -k -o TRACER,SIZE,NAME,OWNER "$@" | sed -n 's/^blktrace  *//p' | sort | xargs
}
sleep 1
unexplained=$(unexplained_kb) all=$(metric all_tracers_bytes)
trace_disk ram0 2048
same 'blktrace, with its disk and process' "$(traces)" "$kb ram0 blktrace[$!]"
same 'no command ends it' "$(tracemem advise | grep -c 'blktrace -d')" 0
kill -9 $!
wait
same 'killed' "$(traces)" "$kb ram0 no process (left behind)"
near 'lost explains it' "$(unexplained_kb)" "$unexplained" 2048
near 'all tracers have it once' "$(metric all_tracers_bytes)" $((all + kb)) 256
trace_disk ram1 1024
same 'with a second of another size' "$(metric 'tracer_bytes{tracer="blktrace"}')" $((kb * 3 / 2))
mount -t tmpfs none /sys/kernel/btf
same 'where the kernel cannot be read, only their sum is known' "$(traces --source estimate)" \
	"$((kb * 3 / 2)) - all disks together unknown ram0 no process (left behind) unknown ram1 blktrace[$!]"
umount /sys/kernel/btf
kill -INT $!
wait

# A trace ends while the scan is held up, before it has come to that blktrace.
others=$(crowd processes 400)
trace_disk ram1 1024
ending=$!
tracemem advise --source estimate >/tmp/raced &
until [ "$(key Threads /proc/$!/status | xargs)" != 1 ]; do :; done
check 'the scan is held up' kill -STOP $!
kill -INT $ending
wait $ending
kill -CONT $!
wait
same 'a trace that ends meanwhile is not taken for abandoned' "$(grep -o 'blktrace -d /dev/ram.' /tmp/raced)" \
	'blktrace -d /dev/ram0'
release "$others"
umount /sys/kernel/debug
same 'without debugfs' "$(traces)" "$kb - process unknown"
mount -t debugfs debugfs /sys/kernel/debug
gives_back blktrace run 'whose process has gone: ram0' 3
same 'it is gone' "$(tracemem | grep -c blktrace)" 0
rm /tmp/ram?.blktrace.*
plan

# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Make each owner of pages take some and give them back, and compare with the
# allocator at every step.
. /tests/lib.guest.sh

# step NAME COMMAND: the command must succeed, and the files be exact after it.
step() {
	eval "$2" || fail "$1: '$2' failed"
	exact "$1"
}

# grows NAME KEY COMMAND UNDO
grows() {
	before=$(key "$2")
	step "$1" "$3"
	check "$1: $2 grew" [ "$(key "$2")" -gt "$before" ]
	step "$1, undone" "$4"
	same "$1, undone: $2" "$(key "$2")" "$before"
}

fill() {
	taskset 1 sh -c "for i in \$(seq 60); do printf '%0900d' 0 >$a/trace_marker; done"
}

a=instances/a
raw=$a/per_cpu/cpu0/trace_pipe_raw
page=$(page_kb)
exact idle

# Only a kernel without snapshots has none to take.
swap=:
! has snapshot || swap="echo 1 >$a/snapshot"
for mode in read splice; do
	step "$mode" "mkdir $a && echo 200 >$a/buffer_size_kb && fill && one=\$(hold $mode $raw)"
	check "$mode: pages are lent" [ "$(key read_pages_mem)" -ge "$page" ]
	step "$mode, swapped" "$swap && fill && two=\$(hold $mode $raw)"
	step "$mode, first reader gone" "release \$one"
	step "$mode, larger sub-buffers" "echo $((2 * page)) >$a/buffer_subbuf_size_kb"
	step "$mode, at the new size" "fill && three=\$(hold $mode $raw)"
	step "$mode, readers gone" "release \$two \$three"
	step "$mode, smaller sub-buffers" "echo $page >$a/buffer_subbuf_size_kb"
	step "$mode, instance gone" "rmdir $a"
	same "$mode: read_pages_mem at the end" "$(key read_pages_mem)" 0
done

mkdir $a
grows mmap mmap_pages_mem "one=\$(hold map $raw)" "release \$one"
echo $((2 * page)) >$a/buffer_subbuf_size_kb
grows "mmap of larger sub-buffers" mmap_pages_mem "one=\$(hold map $raw)" "release \$one"
grows "an open trace" metadata_mem "exec 3<$a/trace" "exec 3<&-"

event=$a/events/sched/sched_switch
grows filter event_staging_mem "echo 'prev_pid > 1' >$event/filter" "echo 0 >$event/filter"
echo text >/tmp/probed
echo p:probe /tmp/probed:0 >uprobe_events
grows uprobe event_staging_mem "echo probe >$a/set_event" "echo >$a/set_event"
grows histogram histogram_tables_mem "echo hist:keys=next_pid:size=8192 >$event/trigger" \
	": >$event/trigger"
grows cmdlines cmdlines_mem "echo 32768 >saved_cmdlines_size" "echo 128 >saved_cmdlines_size"
grows blktrace blktrace_mem "trace_block /dev/ram0 100 3" "trace_block /dev/ram0"
rmdir $a

# Its reader allocates at any moment, so the benchmark is at rest only without.
grows benchmark other_buffers_mem "insmod /modules/ring_buffer_benchmark.ko disable_reader=1" \
	"rmmod ring_buffer_benchmark"

if needs "function records and the profiler" functions profiler; then
	grows "a module's records" functions_mem "insmod /modules/nls_base.ko" "rmmod nls_base"
	echo vfs_read >set_ftrace_filter
	before=$(key functions_mem)
	step profiler "echo 1 >function_profile_enabled"
	check "profiler: functions_mem grew" [ "$(key functions_mem)" -gt "$before" ]
	step "profiler off" "echo 0 >function_profile_enabled"
fi

if has remote-test; then
	insmod /modules/remote_test.ko
	remote=remotes/test
	grows remote remote_buffers_mem "echo 500 >$remote/buffer_size_kb && echo 1 >$remote/tracing_on" \
		"echo 0 >$remote/tracing_on && echo >$remote/trace"
else
	same "no remotes" "$(key remote_buffers_mem)" 0
fi
plan

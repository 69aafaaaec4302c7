# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh disable=SC2016
# Usage: faults.guest.sh page|slab [REGEX]
# Fail the first, second, ... allocation of that kind in each operation that we
# count, or in those whose names match, and then compare with allocinfo.
# On a kernel without trace_stats it only injects, to show that kernel's own reports.

. /tests/stress/lib.guest.sh

kind=$1 only=${2:-.}
debug=/sys/kernel/debug
cpus=/sys/devices/system/cpu
dir=instances/f
event=$dir/events/sched/sched_switch
raw=$dir/per_cpu/cpu0/trace_pipe_raw

choose_kind() {
	for allocator in failslab fail_page_alloc; do
		echo N >$debug/$allocator/ignore-gfp-wait
		echo 0 >$debug/$allocator/verbose
	done
	echo N >$debug/fail_page_alloc/ignore-gfp-highmem
	if [ "$kind" = page ]; then
		echo 0 >$debug/fail_page_alloc/min-order
		echo Y >$debug/failslab/cache-filter
	else
		echo 99 >$debug/fail_page_alloc/min-order
	fi
}

# no_drift NAME
no_drift() {
	settle_pages
	same "$1: page_memory_kb equals allocinfo" "$ours" "$theirs"
}

# counters: those behind the slab keys, in bytes, as a drift can be far below 1 kB.
# The stacks of the graph tracer and the function hashes are left to lasting_keys.
counters() {
	keys=$(sed 1d $STATS/total_memory_kb | cut -d: -f1)
	echo "p:bytes/read vfs_read @all_counts:s64[$(echo "$keys" | wc -l)]" >>dynamic_events
	echo 1 >events/bytes/enable
	read -r _ </dev/null
	echo 0 >events/bytes/enable
	sed -n 's/.* arg1={//p' trace | tail -n 1 | tr -s ',} ' '\n' >/tmp/counters
	echo -:bytes/read >>dynamic_events
	echo "$keys" | paste - /tmp/counters |
		awk 'NF == 2 && $1 ~ /^(histogram_el|events|probes|tracefs)/ { print $1 "=" $2 }' | xargs
}

# inject NAME UNDO VERB PATH [TEXT]: until the operation ends before the failure
# is due. After the first few allocations, the steps grow. None past $last fails.
inject() {
	name=$1 undo=$2 n=1 injected=0
	shift 2
	[ "$only" = . ] || echo "$name" | grep -qE "$only" || return 0
	echo "<4>faults: $name" >/dev/kmsg
	while faults-try $n "$@"; status=$?; [ $status = 0 ]; do
		eval "$undo" 2>/dev/null
		injected=$((injected + 1))
		n=$((n < 40 ? n + 1 : n * 2))
		[ $n -le "${last:-$n}" ] || n=1000000
	done
	check "$name: $injected $kind allocations failed, and then it worked" [ $((status == 1 && injected)) = 1 ]
	! has series || no_drift "$name"
	eval "$undo" 2>/dev/null
	has series || return 0
	settle counters "echo $bytes"
	same "$name, undone" "$ours" "$theirs"
	bytes=$ours
}

# inject_graph: the same, for what starts the graph tracer's machinery. Its stacks
# come first. On any kernel, a later failure of slab ends this tracer for good.
inject_graph() {
	[ "$kind" = page ] || last=30
	inject "$@"
	last=''
}

# define NAME DEFINITION EVENT
define() {
	inject "$1" "echo -:$3 >>dynamic_events" write dynamic_events "$2"
}

small() {
	echo 4 >$dir/buffer_subbuf_size_kb
	echo 7 >$dir/buffer_size_kb
}

# A change of sub-buffer size drops the cached read page, so the next reader allocates.
uncache() {
	echo 8 >$dir/buffer_subbuf_size_kb
	small
	echo 20 >$dir/buffer_size_kb
	for _ in 1 2 3 4 5 6 7 8 9 10 11 12; do printf '%0900d' 0 >$dir/trace_marker; done
}

# metadata_mem is in kB, and a descriptor is much smaller. So add one descriptor
# at a time, and print when the key moves.
exact_metadata() {
	small
	before=$(key metadata_mem)
	[ -n "$before" ] || return
	for added in $(seq 32); do
		echo $((7 + 4 * added)) >$dir/per_cpu/cpu0/buffer_size_kb
		[ "$(key metadata_mem)" = "$before" ] || break
	done
	small
	echo "$before kB, $added descriptors short of the next"
}

choose_kind
taskset -p 1 $$ >/dev/null
echo 0 >options/function-trace
echo vfs_statfs >set_ftrace_filter
echo 7 >buffer_size_kb
echo 'p:faults /bin/lscpu:0' >uprobe_events
insmod /modules/remote_test.ko
mkdir $dir
small
# eventfs keeps a few bytes for each directory in which a file has been truncated.
for file in $event/filter $dir/events/sched/filter events/uprobes/faults/enable; do echo 0 >"$file"; done
metadata=$(! has series || exact_metadata)
bytes=$(! has series || counters)

# The 41st page fails, in the middle of the first batch.
if has series && [ "$kind" = page ]; then
	echo 0 >$STATS/peak_memory_kb
	faults-try 41 write $dir/per_cpu/cpu0/buffer_size_kb 1000
	near "the peak of a resize that failed" $(($(cat $STATS/peak_memory_kb) - $(key total))) $((40 * 4 + 2)) 8
fi

# An element takes four to six allocations, and at least 128 bytes. So about a thousand
# of the 131,072 are made, and the peak has little more than the tables.
if has series && [ "$kind" = slab ]; then
	echo 0 >$STATS/peak_memory_kb
	faults-try 5000 write $event/trigger hist:keys=prev_pid:size=131072
	spike=$(($(cat $STATS/peak_memory_kb) - $(key total)))
	echo hist:keys=prev_pid:size=131072 >$event/trigger
	near "the peak of a histogram that failed" $((spike - $(key histogram_tables_mem))) 300 200
	: >$event/trigger
fi

inject mkdir 'rmdir instances/new' mkdir instances/new
inject resize small write $dir/buffer_size_kb 20
inject resize-cpu small write $dir/per_cpu/cpu1/buffer_size_kb 20
inject subbuf small write $dir/buffer_subbuf_size_kb 8
echo 20 >$dir/buffer_size_kb
inject snapshot 'echo 0 >$dir/snapshot' write $dir/snapshot 1
inject snapshot-trigger 'echo !snapshot >>$event/trigger; echo 0 >$dir/snapshot' write $event/trigger snapshot
inject tracer 'echo nop >$dir/current_tracer; echo 0 >$dir/snapshot' write $dir/current_tracer wakeup
small
echo 1 >$dir/snapshot
inject resize-with-snapshot small write $dir/buffer_size_kb 20
inject subbuf-with-snapshot small write $dir/buffer_subbuf_size_kb 8
echo 0 >$dir/snapshot
uncache
inject read uncache read $raw
inject splice uncache splice $raw
inject mmap : mmap $raw
hist=hist:keys=prev_pid:size=128
inject histogram 'echo !$hist >>$event/trigger' write $event/trigger $hist
inject filter 'echo 0 >$event/filter' write $event/filter 'prev_pid > 1'
[ "$kind" = page ] || inject subsystem-filter 'echo 0 >$dir/events/sched/filter' write $dir/events/sched/filter 'comm ~ "a*" || pid > 1'
[ "$kind" = page ] || inject trigger 'echo !traceon >>$event/trigger' write $event/trigger 'traceon if prev_pid > 1'
[ "$kind" = page ] || inject pid-list ': >$dir/set_event_pid' write $dir/set_event_pid '1 20000'
inject uprobe 'echo 0 >events/uprobes/faults/enable' write events/uprobes/faults/enable 1
# It takes no slab.
[ "$kind" = slab ] || inject cmdlines 'echo 128 >saved_cmdlines_size' write saved_cmdlines_size 20000
inject remote 'echo 0 >remotes/test/tracing_on' write remotes/test/tracing_on 1
inject module 'rmmod nls_base' insmod /modules/nls_base.ko
# On any kernel, a failure can leave a buffer, whose file keeps the disk from being traced again.
ln -s /dev/ram1 /tmp/disk
inject blktrace 'trace_block /tmp/disk; ln -sf /dev/ram$((n + 1)) /tmp/disk' blktrace /tmp/disk
if [ "$kind" = slab ]; then
	define kprobe 'p:f/p vfs_statfs a=$stack0 b=$comm' f/p
	define return-probe 'r4:f/r vfs_statfs $retval' f/r
	define new-uprobe 'p:f/u /bin/lscpu:8 a=$stack0' f/u
	define event-probe 'e:f/e sched.sched_switch a=$prev_pid' f/e
	define fprobe 'f:f/f vfs_statfs%return $retval' f/f
	define synthetic 's:fs u64 a; char b[]' synthetic/fs
	define user-event 'u:fu u64 a' 'user_events/fu u64 a'
	inject histogram-action ': >$event/trigger' write $event/trigger \
		'hist:keys=next_pid:p=next_prio:onmax($p).save(prev_comm):size=128'
	inject function-filter 'echo >$dir/set_ftrace_filter' set $dir/set_ftrace_filter 'vfs_st*'
	inject_graph graph 'echo nop >current_tracer' write current_tracer function_graph
	echo function_graph >current_tracer
	inject fork : fork /
	echo nop >current_tracer
fi
# Its thread never rests, and on a CPU of its own would starve ours.
echo 0 >$cpus/cpu1/online
inject other-buffer 'rmmod ring_buffer_benchmark' insmod /modules/ring_buffer_benchmark.ko disable_reader=1
echo 1 >$cpus/cpu1/online

if has series; then
	same "metadata_mem is back where it began" "$(exact_metadata)" "$metadata"
	no_drift "all undone"
	lasting_keys "all undone"
fi

# These are never freed.
[ "$kind" = slab ] || inject tgid 'echo 0 >options/record-tgid' write options/record-tgid 1
inject_graph profiler 'echo 0 >function_profile_enabled' write function_profile_enabled 1
late=$cpus/cpu2/online
trace_block /dev/ram0 8 2
inject late-cpu 'echo 0 >$late' write $late 1
trace_block /dev/ram0
! has series || no_drift "the block trace has gone"
! has series || never_negative
plan

# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Usage: churn.guest.sh SEED ROUNDS OPERATIONS [thin|busy] [KIND]...
# Run the mix under looping readers. On a kernel without trace_stats it runs
# alone, which shows whether a report is the stock kernel's own.

. /tests/stress/lib.guest.sh

seed=$1 rounds=$2 operations=$3
shift 3
debug=/sys/kernel/debug
# Several times what the mix can allocate.
max_kb=32768
rest=12
[ "${1:-}" != busy ] || { rest=0 && shift; }

prepare() {
	load_module
	# Patching every function takes seconds under emulation.
	echo 0 >options/function-trace
	echo vfs_statfs >set_ftrace_filter
	# Without this, any kernel that closes "trace" during a resize restarts tracing
	# under it, and then warns in tracing_start_tr().
	echo 1 >options/pause-on-trace
	echo 16 >buffer_size_kb
	echo 'p:churn /bin/lscpu:0' >uprobe_events
	# eventfs keeps a few bytes for each directory in which a file has been truncated.
	for event in sched/sched_switch uprobes/churn; do echo 0 >events/$event/enable; done
	! has remote-test || insmod /modules/remote_test.ko
	! has kcsan || echo on >$debug/kcsan
}

# Changing the sub-buffer size frees the read pages that buffers have cached.
drop_read_pages() {
	for dir in . instances/*; do
		[ -d "$dir" ] || continue
		echo nop >"$dir/current_tracer"
		echo 1 >"$dir/snapshot"
		echo 32 >"$dir/buffer_subbuf_size_kb"
	done
}

undo_the_mix() {
	find instances -mindepth 1 -maxdepth 1 -exec rmdir {} +
	echo 0 >snapshot
	echo 4 >buffer_subbuf_size_kb
	echo 16 >buffer_size_kb
	! has remote-test || echo 0 >remotes/test/tracing_on
	: >events/sched/sched_switch/trigger
	echo 0 >events/sched/sched_switch/filter
	echo '!traceon' 2>/dev/null >>events/sched/sched_process_exec/trigger
	echo 0 >events/uprobes/churn/enable
	: >set_event_notrace_pid
	for event in events/mix/* events/synthetic/mix* events/user_events/mix*; do
		[ ! -d "$event" ] || echo "-:${event#events/}" >>dynamic_events
	done
	for disk in ram0 ram1; do
		[ ! -e $debug/block/$disk/trace0 ] || trace_block /dev/$disk
	done
}

# The keys that undoing the mix brings back to where they began
returning_keys() {
	# A cached dentry keeps the node of an event that has been removed.
	echo 2 >/proc/sys/vm/drop_caches
	grep -E '^(metadata|histogram_[a-z]*|blktrace|events|tracefs|probes)_mem:' "$STATS/total_memory_kb" | xargs
}

# An object must be five seconds old, and unchanged between two scans, to be reported.
scan_for_leaks() {
	echo scan >$debug/kmemleak
	sleep 6
	# It switches itself off when it runs out of memory, and then reports nothing.
	echo scan >$debug/kmemleak || fail "kmemleak is off"
	cat $debug/kmemleak >/out/kmemleak
	same "objects that kmemleak reports" "$(grep -c '^unreferenced' /out/kmemleak)" 0
}

# Silence means little unless KCSAN has looked.
count_watchpoints() {
	watched=$(key setup_watchpoints $debug/kcsan)
	check "KCSAN watched $watched accesses, at least ten an operation" \
		test "$watched" -ge $((10 * rounds * operations))
}

set -e
prepare
has remote-test || set -- "$@" -remote
has fprobes || set -- "$@" -fprobe
has bpf-multi || set -- "$@" -bpf-link
has user-events || set -- "$@" -user-event
set +e

if ! has_files; then
	check "the mix runs to its end" churn-mix "$seed" "$rounds" "$operations" /bin/true "$@"
	plan
	exit
fi

at_first=$(returning_keys)
churn-read $max_kb $rest "$STATS"/*_kb &
readers=$!
churn-read $max_kb $rest "$STATS"/per_cpu/*/*_kb "$STATS"/*_kb &
readers="$readers $!"
check "the mix runs to its end" churn-mix "$seed" "$rounds" "$operations" /tests/stress/churn-pause.guest.sh "$@"
# shellcheck disable=SC2086
kill $readers
for reader in $readers; do
	wait "$reader" || fail "a reader ended with status $?"
done

drop_read_pages
/tests/stress/churn-pause.guest.sh last || fail "the last pause ended with status $?"
undo_the_mix
settle returning_keys "echo $at_first"
same "back where they began" "$ours" "$theirs"
! has series || never_negative
! has kmemleak || scan_for_leaks
! has kcsan || count_watchpoints
plan

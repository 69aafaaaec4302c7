# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Each kind of memory in turn, against the series.
. /tests/walk/lib.guest.sh

agrees "as booted"
same "trace_stats/ comes first" "$(tracemem --json | field source)" kernel
refused "--source module" "comes from the kernel" tracemem --source module

use_everything
agrees "something of every kind"
rows_agree "something of every kind"

echo 1 >/sys/devices/system/cpu/cpu2/online
trace_block /dev/ram0 64 2
echo 4096 >saved_cmdlines_size
echo 1 >events/u/p1/enable
holders="$(hold open instances/a/trace) $(hold open trace_marker)"
! has mmap || holders="$holders $(hold map instances/a/per_cpu/cpu0/trace_pipe_raw)"
! has benchmark || insmod /modules/ring_buffer_benchmark.ko disable_reader=1
agrees "a late CPU, a block trace, open files and another user's buffer"
rows_agree "the same"
# shellcheck disable=SC2086
release $holders
holder=$(hold open /sys/kernel/debug/block/ram0/trace0)
trace_block /dev/ram0
agrees "a block trace that is torn down while a buffer is open"
release "$holder"
! has benchmark || rmmod ring_buffer_benchmark

for file in instances/*/events/sched/filter; do echo 'common_pid > 1 && common_pid < 99' >"$file"; done
for file in instances/[ab]/set_event_notrace_pid; do seq 1 4000 32000 | xargs >"$file"; done
agrees "filters on whole subsystems, and lists of processes"

agents="$(agent uprobes 300) $(agent tracepoint "$(cat events/sched/sched_process_exec/id)")"
! has user-events || agents="$agents $(agent workers 10)"
! has bpf-multi || agents="$agents $(agent link 300)"
if has fprobes; then
	echo 'f:wide/f *_s*' >>dynamic_events
	echo 1 >events/wide/enable
fi
agrees "what agents make through perf, BPF and user events, and an fprobe on many functions"
! has fprobes || echo 0 >events/wide/enable
# shellcheck disable=SC2086
release $agents

# Triggers are found among any number of enabled events, and only they are looked up.
echo 0 >instances/b/tracing_on
for system in instances/b/events/*/enable; do
	[ "$system" = instances/b/events/wide/enable ] || echo 1 >"$system"
done
tracemem capture /tmp/capture 2>/dev/null
same "the triggers among $(wc -l <instances/b/set_event) events" \
	"$(cd "/tmp/capture$T/instances/b" && find events -name trigger)" events/sched/sched_process_exit/trigger
plan

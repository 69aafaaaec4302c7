# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Many users of memory together.
# cpus: 8
# kb: 284096 2400
seq 24 | sed s,^,instances/i, | xargs mkdir
echo record-tgid >trace_options
event=events/sched/sched_switch
# Debian's 5.10 has no histograms.
[ ! -e $event/hist ] || echo hist:keys=common_pid:size=65536 >$event/trigger
echo 'prev_pid > 1' >$event/filter
echo 1 >$event/enable
echo 'vfs_*' >set_ftrace_filter
# Debian has no function profiler.
[ ! -e function_profile_enabled ] || echo 1 >function_profile_enabled
# On 6.1 the profiler and this tracer exclude each other. The profiler's pages stay.
if ! echo function_graph 2>/dev/null >current_tracer; then
	echo 0 >function_profile_enabled
	echo function_graph >current_tracer
fi

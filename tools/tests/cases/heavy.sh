# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Many users of memory together.
# cpus: 8
# kb: 284096 2400
instances_up_to 24
echo record-tgid >trace_options
event=events/sched/sched_switch
! has histograms || echo hist:keys=common_pid:size=65536 >$event/trigger
echo 'prev_pid > 1' >$event/filter
echo 1 >$event/enable
echo 'vfs_*' >set_ftrace_filter
! has profiler || echo 1 >function_profile_enabled
# On 6.1 the profiler and this tracer exclude each other. The profiler's pages stay.
if ! echo function_graph 2>/dev/null >current_tracer; then
	echo 0 >function_profile_enabled
	echo function_graph >current_tracer
fi

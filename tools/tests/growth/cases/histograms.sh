# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh disable=SC2016
# Histograms of every shape.
# needs: histograms
exits=events/sched/sched_process_exit/trigger
wakes=events/sched/sched_waking/trigger
switches=events/sched/sched_switch/trigger

# shape NAME FILE TRIGGER [FILE TRIGGER]...
shape() {
	title=$1 files=''
	shift
	while [ $# -gt 0 ]; do
		echo "$2" >>"$1"
		files="$1 $files"
		shift 2
	done
	grown "$title" histogram_elements_mem
	for file in $files; do : >"$file"; done
	back "$title, removed" histogram_elements_mem histogram_tables_mem
	mark_here
}

echo 's:latency u64 us; pid_t pid; char comm[16]' >>dynamic_events
mkdir instances/a
mark
shape "the largest" $exits hist:keys=common_pid.execname,common_timestamp:size=131072
shape "a string key and values" $exits hist:keys=comm,prio:values=pid:sort=prio:size=8192
shape "a stack as the key" instances/a/$exits hist:keys=stacktrace:size=8192
shape "one name on two events" $exits hist:name=both:keys=pid:size=16384 $wakes hist:name=both:keys=pid:size=16384
shape "variables and a synthetic event" $wakes 'hist:keys=pid:t0=common_timestamp.usecs,who=comm:size=4096' \
	$switches 'hist:keys=next_pid:us=common_timestamp.usecs-$t0:onmatch(sched.sched_waking).latency($us,next_pid,next_comm):size=4096'
shape "an action that saves strings" \
	$switches 'hist:keys=next_pid:p=next_prio:onmax($p).save(prev_comm,next_comm,prev_pid):size=4096'

# Small ones are mostly what is around their elements.
define 100 's:small# u64 first; u64 second'
mark
for file in events/synthetic/small*/trigger; do
	echo 'hist:keys=first:sum=first+second:onchange($sum).save(second):size=128' >"$file"
done
grown "100 of the smallest" histogram_elements_mem
for file in events/synthetic/small*/trigger; do : >"$file"; done
back "100 of the smallest, removed" histogram_elements_mem histogram_tables_mem

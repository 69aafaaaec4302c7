# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# For the tests of the walker in either host.

# differences WANTED GOT: each key of the file GOT that is too far from that of WANTED.
# Pages are exact. The rest may be off by 5% or 32 kB, and the total by 5% or 256 kB.
differences() {
	awk 'NR == FNR { wanted[$1] = $2; next }
		{ off = $2 > wanted[$1] ? $2 - wanted[$1] : wanted[$1] - $2; room = 0 }
		/^(metadata|histogram_elements|events|tracefs|probes|function_filters|graph_stacks|tgid_map)_/ { room = 32 }
		/^total:/ { room = 256 }
		room && room < wanted[$1] / 20 { room = wanted[$1] / 20 }
		!($1 in wanted) || off > room { printf "%s%s/%s ", $1, $2, wanted[$1] }' "$1" "$2"
}

# use_everything: something of every kind that this kernel has, in two instances.
use_everything() {
	mkdir instances/a instances/b
	echo 100 >instances/a/buffer_size_kb
	! has subbuf || echo $((2 * $(page_kb))) >instances/a/buffer_subbuf_size_kb
	! has snapshot || echo 1 >instances/b/snapshot
	echo 'prev_pid > 1 && prev_comm == "x"' >instances/a/events/sched/sched_switch/filter
	echo 1 >instances/a/set_event_pid
	echo 'traceoff if pid == 0' >instances/b/events/sched/sched_process_exit/trigger
	seq 1000 >/tmp/probed
	for _i in $(seq 20); do
		echo "r100:k/r$_i vfs_statfs \$retval"
		echo "p:u/p$_i /tmp/probed:$((_i * 16))"
	done >>dynamic_events
	if has histograms; then
		echo 's:made u64 first; char second[16]' >>dynamic_events
		for _dir in instances/a instances/b; do
			echo hist:name=both:keys=comm:size=8192 >$_dir/events/sched/sched_process_exit/trigger
		done
	fi
	for _on in 1 0; do echo $_on >options/record-tgid; done
	has functions || return 0
	echo 'vfs_*' >instances/a/set_ftrace_filter
	echo '*_read*' >instances/b/set_ftrace_notrace
	echo vfs_statfs >set_ftrace_filter
	! has profiler || for _on in 1 0; do echo $_on >function_profile_enabled; done
	! has graph || for _tracer in function_graph nop; do echo $_tracer >current_tracer; done
}

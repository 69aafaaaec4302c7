# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# What programs make through perf, BPF and user events, and what enabling a probe takes.
# allocinfo counts one CPU's copy of per-CPU memory, so there is only one.
# cpus: 1
# append: trace_buf_size=8k
echo 8 >buffer_size_kb
# Each perf event is an open file, whose dentry is not tracing's.
# shellcheck disable=SC2034
SHARED_SITES='mm/util\.c'

# held_by NAME KEY ARG...: the key has what an agent takes, until that is killed.
held_by() {
	pid=$(agent "$3" "$4")
	grown "$1" "$2"
	release "$pid"
	back "$1, killed" probes_mem events_mem
	mark_here
}

mark
held_by "uprobes through perf" probes_mem uprobes 1200
if needs "agents: user events" user-events; then
	held_by "user events in 100 workers" probes_mem workers 100
fi

if needs "agents: function probes" fprobes; then
	define 12 'f:wide/f# *_s*'
	mark
	echo 1 >events/wide/enable
	follows "enabled probes on many functions each"
	! has fprobe-table || check "agents: probes_mem has their tables" [ "$(growth probes_mem)" -gt 400 ]
	echo 0 >events/wide/enable
	back "those disabled" probes_mem
	: >dynamic_events
fi

# Such a link lends ftrace entries that lie inside one array.
if has bpf-multi; then
	agent -x link 2
	mark
	pid=$(agent link 300)
	check "agents: a BPF link has 300 functions in function_filters_mem" \
		[ "$(growth function_filters_mem)" -ge $((300 * 32 / 1024)) ]
	release "$pid"
	follows "the link has gone"
	# The table of direct calls keeps the buckets that it has grown.
	near "agents: and so have its entries" "$(growth function_filters_mem)" 0 5
fi

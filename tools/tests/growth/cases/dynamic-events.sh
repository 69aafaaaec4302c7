# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh disable=SC2016
# Every type of dynamic event, and return probes of any maxactive.
args='first=$stack0 second=$stack1:u8 name=$comm list=+0($stack2):u32[4]'
echo text >/tmp/probed
mark
dynamic kprobes 300 "p:k/p# vfs_statfs $args"
dynamic "one event with many probes" 400 "p:k/shared vfs_statfs id=\\\\# $args"
dynamic "maxactive 1" 400 'r1:k/r# vfs_statfs $retval'
dynamic "maxactive 100" 60 'r100:k/r# vfs_statfs'
dynamic "maxactive 4096" 6 'r4096:k/r# vfs_statfs'
dynamic uprobes 300 "p:u/p# /tmp/probed:# $args"
dynamic "return uprobes" 600 'r:u/r# /tmp/probed:# $retval'
dynamic "event probes" 400 'e:e/e# sched.sched_switch from=$prev_pid to=$next_pid name=$next_comm:string'
if needs "dynamic-events: synthetic events" histograms; then
	dynamic "synthetic events" 600 's:s# u64 first; u32 second; char third[16]; char fourth[]'
fi
if needs "dynamic-events: function probes" fprobes; then
	dynamic "function probes" 300 "f:f/f# vfs_statfs $args"
	dynamic "function return probes" 300 "f:f/r# vfs_statfs%return \$retval $args"
fi
if needs "dynamic-events: tracepoint probes" fprobes; then
	# Older kernels take only one probe on a tracepoint, and on a few none.
	sed '/^syscalls:/d; s/.*://' available_events >/tmp/tracepoints
	while read -r point; do
		echo "t:t/$point $point $args" 2>/dev/null >>dynamic_events || true
	done </tmp/tracepoints
	defined "tracepoint probes"
fi
if needs "dynamic-events: user events" user-events; then
	dynamic "user events" 600 'u:u# u64 first; u32 second; char third[16]; __rel_loc char[] fourth'
fi

# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Every task gets a stack while the graph tracer runs, and keeps it until it exits.
# needs: graph
# append: trace_buf_size=8k

# Each check has 500 tasks, so that what they take besides is always the same.
replace_tasks() {
	# shellcheck disable=SC2086
	[ -z "$tasks" ] || kill $tasks
	wait
	tasks=''
	for _ in $(seq 500); do
		read -r _ <&3 &
		tasks="$tasks $!"
	done
}

mkfifo /tmp/never
exec 3<>/tmp/never
echo schedule_tail >set_ftrace_filter
tasks=''
replace_tasks
mark
echo function_graph >current_tracer
echo nop >current_tracer
grown "switched on and off" graph_stacks_mem

replace_tasks
follows "those tasks have exited"
left=$(key graph_stacks_mem)

echo function_graph >current_tracer
replace_tasks
grown "tasks exit and fork under the tracer" graph_stacks_mem
echo nop >current_tracer
# shellcheck disable=SC2086
kill $tasks
wait
rest
# The kernel starts and ends a few workers as it likes.
near "graph-stacks: only the stacks of the other tasks are left" "$(key graph_stacks_mem)" "$left" 64

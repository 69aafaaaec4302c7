# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Sets of functions.
# needs: functions graph
# append: trace_buf_size=8k
instances_up_to 8
mark
for dir in instances/*; do echo '*' >"$dir/set_ftrace_filter"; done
grown "eight filters that match everything" function_filters_mem
for dir in instances/*; do echo '!*e*' >>"$dir/set_ftrace_filter"; done
follows "most functions taken out again"
for dir in instances/*; do echo >"$dir/set_ftrace_filter"; done
follows emptied

# A command keeps a count for each function, in an entry of a larger kind.
for command in '' !; do
	for dir in instances/*; do echo "$command*_s*:traceon:9" >>"$dir/set_ftrace_filter"; done
	[ "$command" ] || grown "commands with a count" function_filters_mem
done
follows "those commands removed"

sets='set_ftrace_notrace set_graph_function set_graph_notrace'
for file in $sets; do echo '*' >"$file"; done
grown "$sets" function_filters_mem
for file in $sets; do echo >"$file"; done
follows "those emptied"

for dir in instances/*; do echo '*_*' >"$dir/set_ftrace_notrace"; done
mark
rmdir instances/*
follows "instances removed with their filters"

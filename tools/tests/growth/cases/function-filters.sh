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
# The entries that stay are scattered, so Slab keeps much of the room of the others.
if needs "function-filters: most functions taken out again" allocinfo; then
	follows "most functions taken out again"
fi
for dir in instances/*; do echo >"$dir/set_ftrace_filter"; done
follows emptied

sets='set_ftrace_notrace set_graph_function set_graph_notrace'
for file in $sets; do echo '*' >"$file"; done
grown "$sets" function_filters_mem
for file in $sets; do echo >"$file"; done
follows "those emptied"

for dir in instances/*; do echo '*_*' >"$dir/set_ftrace_notrace"; done
mark
rmdir instances/*
follows "instances removed with their filters"

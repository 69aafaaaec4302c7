#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Usage: hot-path.sh KERNEL
# The series adds nothing to writing an event: the same instructions, on fields in
# the same places. Swapping a snapshot gains one call.
#
# test-all: newest
# test-all: 6.12
. "$(dirname "$0")/../lib.sh"

kernel=${1:?usage: hot-path.sh KERNEL}
"$LIB/deps.sh" hot-path
declare -A build
build[stock]=$("$VM/kernel.sh" "$kernel-plain")/build
build[patched]=$("$VM/kernel.sh" "$kernel")/build
scratch

# Direct calls are followed from these, so only entry points and callbacks are listed.
roots=(ring_buffer_lock_reserve ring_buffer_unlock_commit ring_buffer_discard_commit
	ring_buffer_write ring_buffer_nest_start ring_buffer_nest_end rb_wake_up_waiters
	trace_event_buffer_reserve trace_event_buffer_commit trace_event_ignore_this_pid
	trace_clock_local trace_vbprintk trace_vprintk __trace_puts __trace_bputs
	tracing_mark_write tracing_mark_raw_write probe_sched_switch probe_sched_wakeup
	function_trace_call trace_graph_entry trace_graph_return profile_graph_entry
	profile_graph_return kprobe_dispatcher uprobe_dispatcher event_hist_trigger
	snapshot_trigger tracing_snapshot_instance update_max_tr_single
	tracer_hardirqs_on tracer_hardirqs_off probe_wakeup probe_wakeup_sched_switch -update_max_tr)

# code SIDE FUNCTION...
code() {
	"$HERE/hot-path-code.py" "${build[$1]}/kernel/trace" "${@:2}"
}

# fields SIDE OBJECT: "STRUCT OFFSET SIZE DECLARATION" for each member of each struct.
# The kernel has no debug information, so its own command is run again with -g.
fields() {
	local command
	command=$(sed -n '1{s/^[^=]*= *//; s/ *;.*//; s/-Wp,-MMD,[^ ]*//; p}' \
		"${build[$1]}/kernel/trace/.$2.cmd")
	(cd "${build[$1]}" && eval "${command/ -o kernel\/trace\/$2/} -g -o $TMP/debug.o")
	pahole "$TMP/debug.o" | awk '
		/^(struct|union) / { type = $2 }
		match($0, /; +\/\* +[0-9][0-9: ]*\*\//) {
			$0 = type " " substr($0, RSTART + 1) " " substr($0, 1, RSTART - 1)
			gsub(/\/\*|\*\//, "")
			$1 = $1
			print
		}'
}

same_fields() {
	local side
	for side in stock patched; do
		fields "$side" "$1" | sort -u >"$TMP/$side.fields"
	done
	comm -13 "$TMP"/{stock,patched}.fields | awk -v allowed="^($CHARGED_STRUCTS)$" '
		NR == FNR { old[$1]; next }
		$1 in old && !($1 ~ allowed && $NF == "mem") { print "# added: " $0 }' "$TMP/stock.fields" - >"$TMP/changed"
	comm -23 "$TMP"/{stock,patched}.fields | sed 's/^/# moved: /' >>"$TMP/changed"
	[[ -s $TMP/stock.fields ]] && absent . "$TMP/changed"
}

# The functions that a swap reaches only with the series. Those of the counters are
# given by their file, as compilers differ on which they inline.
more_in_a_swap() {
	comm -13 <(code stock update_max_tr | cut -d' ' -f1,2 | sort -u) <(code patched update_max_tr | cut -d' ' -f1,2 | sort -u) |
		awk '{ print $1 == "trace_memory_count.o" ? $1 : $2 }' | sort -u
}

sees_a_change() {
	code stock __rb_allocate_pages >"$TMP/stock.cold" &&
		code patched __rb_allocate_pages >"$TMP/patched.cold" &&
		! cmp -s "$TMP"/{stock,patched}.cold
}

code stock "${roots[@]}" >"$TMP/stock"
code patched "${roots[@]}" >"$TMP/patched"
functions=$(cut -d' ' -f1,2 "$TMP/stock" | uniq | wc -l)
check "the same $(wc -l <"$TMP/stock") instructions in $functions functions" \
	diff -u "$TMP/stock" "$TMP/patched"
same "what a swap calls besides" "$(more_in_a_swap | xargs)" "ring_buffer_swap_mem trace_memory_count.o"
check "the comparison does see the counting in __rb_allocate_pages" sees_a_change

# A change to a header shows in these too: trace.c includes those of the write path.
for object in $(cut -d' ' -f1 "$TMP/stock" | uniq); do
	file=source/kernel/trace/${object%.o}.c
	if [[ $object == trace.o ]] || ! cmp -s "${build[stock]}/$file" "${build[patched]}/$file"; then
		check "no field of any struct in ${object%.o}.c has moved" same_fields "$object"
	fi
done
plan

#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# The module refuses a kernel that is not as it expects. Rather than build such
# kernels, we change what it expects: one name in a copy of trace_stats.ko.
# test: debian-6.12
# test-all: debian-6.1
. "$(dirname "$0")/../lib.sh"

"$LIB/deps.sh" module
module=$("$TESTS/module/build.sh" "$1")
scratch

# misinform NAME OLD NEW [REASON]: replace a string, in a copy called NAME. With
# a REASON, the copy must be refused for it. PAD is how many NULs follow OLD.
misinform() {
	OLD=$2 NEW=$3 perl -0777 -pe 'my $pad = $ENV{PAD} // 1;
		s/(?<!\w)\Q$ENV{OLD}\E(?=\0{$pad})/pack("a" . length $&, $ENV{NEW})/ge
			or die "error: the module has no string $ENV{OLD}\n"' "$module" >"$TMP/$1.ko"
	(($# < 4)) || echo "$1 $4" >>"$TMP/list"
}

misinform untested '6.1 6.12 7.3' '6.0 6.11 7.0' 'Linux .* is not of a tested series'
misinform no-lookup kallsyms_on_each_match_symbol nowhere 'a kprobe cannot find nowhere'
misinform no-function tracefs_remove nowhere 'symbol nowhere is missing'
misinform no-variable temp_buffer nowhere 'symbol nowhere is missing'
misinform two-symbols temp_buffer t_show 'symbol t_show is ambiguous'
misinform bad-btf __start_BTF _stext "cannot read the kernel's BTF"
misinform no-struct ring_buffer_per_cpu nowhere 'struct nowhere is missing'
misinform two-structs ring_buffer_per_cpu irq_info 'struct irq_info is ambiguous'
misinform no-member nr_pages nowhere 'member nowhere of struct ring_buffer_per_cpu is missing'
misinform no-snapshot max_buffer nowhere 'member snapshot_buffer of struct trace_array is missing'
misinform odd-member nr_pages pages 'member pages of .* is of an unexpected type'
misinform wrong-size nr_pages read "the self-check failed on a buffer's size"
misinform wrong-pointer buffers clock "the self-check failed on a CPU's buffer"
misinform wrong-list ftrace_trace_arrays ftrace_events 'the self-check failed on an instance'
misinform disabled tracing_check_open_get_tr sys_ni_syscall 'tracing is disabled'
[[ $1 == debian-6.1 ]] ||
	misinform no-order subbuf_order nowhere 'member nowhere of struct trace_buffer is missing'
misinform no-cmdlines savedcmd savedcmX
# Only the name in struct module has that much padding.
PAD=44 misinform twin trace_stats trace_stat2

"$HERE/boot.sh" "$1" refusals -c 2 -f "$TMP:broken"
plan

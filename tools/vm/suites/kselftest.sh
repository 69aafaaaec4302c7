#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# The kselftests of the series; on an unpatched kernel, against the module.
# test: 7.3
# test: 6.12
# test: debian-6.12
# test-all: debian-6.1
# test-all: 6.1
# test-all: android
# test-all: i386
# test-all: 7.3-btf-plain
# test-all: android-plain
. "$(dirname "$0")/../lib.sh"
. "$VM/tree.sh"

kernel=$1
scratch
options=(-n kselftest -f "$TMP/ftrace:/ftrace" -a "$PERSISTENT_ARGS")
mapfile -t -O ${#options[@]} options < <(module_options "$kernel")

# The module gets the newest tests, unchanged.
tests=$kernel
! needs_module "$kernel" || tests=7.3
describe "$tests"
commit=$("$VM/apply.sh" "$base")
git -C "$("$VM/source.sh" "$base").git" archive "$commit:tools/testing/selftests" ftrace | tar -C "$TMP" -x
[[ ! -e $TMP/ftrace/map_buffer.c ]] || options+=(-p "$TMP/ftrace/map_buffer.c")
[[ $kernel == android* || $kernel == *6.1* ]] || options+=(-a trace_instance=copy=boot)

# What a kernel, or the module on it, does not have. Ours have everything.
# Debian builds neither allocinfo, the benchmark nor the function profiler.
gki='snapshot_buffers_mem follows|functions_mem'
module='remote_buffers|read_pages|histogram_tables'
debian="$module|allocator|backup|other_buffers|functions_mem"
case $kernel in
android) absent=$gki ;;
android-plain) absent="$gki|$module|backup" ;;
debian-6.1) absent="$debian|sub-buffer|persistent|mmap" ;;
debian-6.12) absent=$debian ;;
7.3-btf-plain) absent=$module ;;
*) absent='^$' ;;
esac

"$VM/boot.sh" "${options[@]}" "$kernel" "$VM/guest/ftracetest.sh" "$absent" trace_stats

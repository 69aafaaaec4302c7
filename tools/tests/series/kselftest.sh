#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# The kselftests of the series; on an unpatched kernel, against the module.
# With "supported", only those that the table of features expects to apply.
#
# test: newest
# test: 6.12
# test: debian-6.12 supported
# test-all: debian-6.12
# test-all: debian-6.1
# test-all: debian-5.10
# test-all: debian-7.2
# test-all: debian-newest
# test-all: 7.2
# test-all: 6.1
# test-all: android
# test-all: i386
# test-all: newest-plain
# test-all: android-plain
# any:
. "$(dirname "$0")/../lib.sh"
. "$VM/tree.sh"

kernel=$1
scratch
options=(-n kselftest -f "$TMP/ftrace:/ftrace" -a "$PERSISTENT_ARGS")
mapfile -t -O ${#options[@]} options < <(module_options "$kernel")

# take BASE PATH: that part of the selftests, from Linux BASE with the series.
take() {
	local commit
	commit=$("$SERIES/apply.sh" "$1")
	git -C "$("$VM/source.sh" "$1").git" archive "$commit:tools/testing/selftests" "$2" | tar -C "$TMP" -x
}

# The module gets the newest tests, unchanged, but for those that know a line's own layout.
tests=$kernel
! needs_module "$kernel" || tests=$(newest)
describe "$tests"
take "$base" ftrace
has "$kernel" cmdline-pids || take 6.1 ftrace/test.d/trace_stats/cmdlines.tc
has "$kernel" eventfs || take 6.1 ftrace/test.d/trace_stats/tracefs.tc
# A bitmap of PIDs is then as large as the list that a test expects.
has "$kernel" pid-chunks || options+=(-a sysctl.kernel.pid_max=131072)
for program in "$TMP"/ftrace/{map_buffer,trace_block}.c; do
	[[ ! -e $program ]] || options+=(-p "$program")
done
! has "$kernel" backup || options+=(-a trace_instance=copy=boot)

# Debian's kernels have the RAM disk as a module, which a test loads with modprobe.
dir=$("$VM/kernel.sh" "$kernel")
if [[ -e $dir/modules/brd.ko ]]; then
	install -Dt "$TMP/modules" "$dir/modules/brd.ko"
	echo brd.ko: >"$TMP/modules/modules.dep"
	options+=(-f "$TMP/modules:lib/modules/$(<"$dir/built")")
fi

# The tests that may be unsupported here, by their descriptions.
absent='^$'
while read -r feature pattern; do
	has "$kernel" "$feature" || absent+="|$pattern"
done <<-EOF
	remote-test	remote_buffers
	allocinfo	allocator
	benchmark	other_buffers
	profiler	functions_mem
	functions	function_filters|graph_stacks
	snapshot	snapshot_buffers_mem follows
	histograms	histogram
	subbuf		sub-buffer
	mmap		mmap
	persistent	persistent
EOF
has "$kernel" backup || absent+='|backup'

# A test fails if its key or file is absent, and the module does not measure these.
unmeasured='^$'
! needs_module "$kernel" || unmeasured='peak|remote_buffers|read_pages'

for file in "$TMP"/ftrace/test.d/trace_stats/*.tc; do
	title=$(header "$file" description)
	if [[ ${2:-} == supported && $title =~ $absent|$unmeasured ]]; then
		rm "$file"
	elif [[ $title =~ $unmeasured ]]; then
		skip "$title" "the module does not measure it"
		rm "$file"
	fi
done
"$TESTS/boot.sh" "${options[@]}" "$kernel" "$HERE/ftracetest.guest.sh" "$absent" trace_stats
plan

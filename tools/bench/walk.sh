#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Usage: walk.sh [KERNEL] [rival|growth|files]
# What reading a stock kernel costs: tracemem beside trace-cmd stat, with ten times the
# instances, probes and tasks, and each file of the module. It runs on Debian's 6.12
# unless KERNEL is another of Debian's.
. "$(dirname "$0")/../tests/tracemem/lib.sh"

kernel=debian-6.12
[[ ${1:-} != debian-* ]] || kernel=$1
"$LIB/deps.sh" tracemem tracemem-bench
make -sC "$TOP/tools/tracemem" -j"$JOBS" O="$(build_dir bench)"
files=(-p "$HERE/tracemem-time.c" -p "$HERE/read_cost.c" -p "$TESTS/tracemem/crowd.c")
with_libraries "$(build_dir bench)/tracemem"
with_libraries "$(command -v trace-cmd)"
boot=("$TESTS/boot.sh" -r -c 8 -m 4096 -t 3000 "${files[@]}")
small=(-a "trace_buf_size=8k rcupdate.rcu_expedited=1")

echo "The walker on $kernel"
[[ ${2:-rival} != rival ]] || "${boot[@]}" "$kernel" "$HERE/tracemem.guest.sh" rival
[[ ${2:-growth} != growth ]] || "${boot[@]}" "${small[@]}" "$kernel" "$HERE/walk.guest.sh" growth
[[ ${2:-files} != files ]] || "${boot[@]}" "${small[@]}" -V \
	-f "$("$TESTS/module/build.sh" "$kernel"):/trace_stats.ko" "$kernel" "$HERE/walk.guest.sh" files

# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# The kernel was booted with trace_instance=a/b, for which it can make no directory.
. /tests/tracemem/lib.guest.sh

same 'it has its row' "$(cell a/b MAIN)" "$(awk '$NF == "a/b" { print $1 }' $STATS/instance_memory_kb)"
check 'the remedy' contains "$(unfolded advise)" 'Correct trace_instance='
same 'and no command' "$(tracemem advise | grep -c instances/a)" 0
tracemem capture /tmp/slash 2>/dev/null
same 'its capture opens' "$(tracemem --sysroot /tmp/slash -rnk -B a/b -o MAIN 2>/dev/null)" "$(cell a/b MAIN)"
plan

# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Leave the kernel's log in /tmp/log, with the KUnit tests having run.
. /tests/lib.guest.sh

# Android 15's kernels do not start them at boot.
run=/sys/module/trace_memory_kunit/parameters/run
dmesg | grep -q 'Subtest: trace_memory' || [ ! -e $run ] || echo 1 >$run
dmesg | sed 's/^\[[^]]*\] *//' >/tmp/log

# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# The two tables of task names and ids, at their limits.
# kb: 96 48
# Our 6.1 is built with the small limits of CONFIG_BASE_SMALL.
echo 4194304 >/proc/sys/kernel/pid_max || echo 32768 >/proc/sys/kernel/pid_max
echo record-tgid >trace_options
echo norecord-tgid >trace_options
echo 32768 >saved_cmdlines_size || echo 4096 >saved_cmdlines_size

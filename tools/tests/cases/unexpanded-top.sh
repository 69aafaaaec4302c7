# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Only an instance is in use. Before 6.7 this expands the top level too.
# kb: 5776 96
# kb without own-expansion: 11408 96
mkdir instances/a
echo 1 >instances/a/events/sched/sched_switch/enable

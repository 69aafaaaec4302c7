# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Only an instance is in use. On 6.1 this expands the top level too.
# kb: 5776 96
# kb-6.1: 11408 96
mkdir instances/a
echo 1 >instances/a/events/sched/sched_switch/enable

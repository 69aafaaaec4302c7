# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Four of eight possible CPUs are never started.
# cpus: 8
# append: maxcpus=4
# kb: 5728 48
echo sched_switch >set_event

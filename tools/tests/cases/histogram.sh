# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# The biggest table that a histogram may have.
# needs: histograms
# kb: 96 48
echo hist:keys=common_pid:size=131072 >events/sched/sched_switch/trigger

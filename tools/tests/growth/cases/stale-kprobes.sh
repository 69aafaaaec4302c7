# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# An agent with 90 probes was killed 30 times, and left them defined.
mark
define 1350 'p:kprobes/p# vfs_statfs'
dynamic "2,700 probes" 1350 'r:kprobes/r# vfs_statfs'

# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# An instance in reserved memory takes no pages.
# append: reserve_mem=20M:2M:trace trace_instance=boot_mapped^traceoff@trace
# kb: 96 48
# needs: persistent
test -d instances/boot_mapped

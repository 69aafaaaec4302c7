# SPDX-License-Identifier: GPL-2.0
obj-m := trace_stats/

# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Thread groups were recorded once, with the pid_max that systemd sets. The table is never freed.
mark
# A kernel with CONFIG_BASE_SMALL allows only a table that is within the bound.
if echo 4194304 >/proc/sys/kernel/pid_max; then
	echo 1 >options/record-tgid
	echo 0 >options/record-tgid
	grown "the largest table" tgid_map_mem
	mark_here
	echo 1 >options/record-tgid
	back "switched on again" tgid_map_mem
else
	skip "tgid-map: the largest table" "this kernel has a small pid_max"
fi

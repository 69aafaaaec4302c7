# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# A snapshot is as big as the main buffer.
# kb: 131664 131616
echo 32768 >buffer_size_kb
echo 1 >snapshot

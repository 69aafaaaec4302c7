# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Freeing a snapshot that is open reports success and frees nothing.
# kb: 131664 131616
echo 32768 >buffer_size_kb
echo 1 >snapshot
{ echo 0 >snapshot; } 3<./snapshot

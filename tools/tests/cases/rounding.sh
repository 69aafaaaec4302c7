# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Capacity is less than the memory that provides it.
# kb: 32976 48
echo 8192 >buffer_size_kb

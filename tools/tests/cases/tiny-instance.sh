# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# An instance cannot shrink below three pages a CPU.
# kb: 144 96
mkdir instances/mm_events
echo 1 >instances/mm_events/buffer_size_kb

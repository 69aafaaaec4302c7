# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# CPU 1 has more than the others.
# kb: 20764 48
echo 1408 >buffer_size_kb
echo 16384 >per_cpu/cpu1/buffer_size_kb

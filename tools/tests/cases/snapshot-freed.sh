# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# A freed snapshot keeps a minimal buffer.
# kb: 131664 48
echo 32768 >buffer_size_kb
for action in 1 2 0; do echo $action >snapshot; done

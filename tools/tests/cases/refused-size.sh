# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# A resize beyond the machine's memory changes nothing.
# kb: 263248 48
echo 65536 >buffer_size_kb
if echo 4000000 2>/dev/null >buffer_size_kb; then false; fi

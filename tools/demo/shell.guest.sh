# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
. /tests/lib.guest.sh

load_module
echo "Linux $(uname -r). Try 'cat trace_stats/total_memory_kb' or 'tracemem'; 'exit' ends the guest."

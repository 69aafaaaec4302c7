# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Many users of memory together.
# needs: graph
# cpus: 8
mark
# shellcheck source=/dev/null
. /tests/cases/heavy.sh
follows "all at once"

# The bound of so much would hide all but the buffers.
echo nop >current_tracer
for dir in . instances/*; do echo 1 >"$dir/buffer_size_kb"; done
follows "with the smallest buffers"

rmdir instances/*
: >events/sched/sched_switch/trigger
back undone histogram_tables_mem histogram_elements_mem

# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# A return probe that is removed keeps its pool while a task sleeps in its function.
# append: trace_buf_size=8k
echo 8 >buffer_size_kb

# The tasks are there from first to last, as they take memory too. A line makes one read anew.
for task in $(seq 12); do
	mkfifo "/tmp/line$task"
	while read -r _; do :; done <>"/tmp/line$task" &
	echo $! >"/tmp/pid$task"
done

wake() {
	echo >"/tmp/line$1"
	until grep -q '^[0-9]* (.*) S' "/proc/$(cat "/tmp/pid$1")/stat"; do sleep 0.1; done
}

mark
for task in $(seq 12); do
	echo 'r4096:agent/read vfs_read' >>dynamic_events
	echo 1 >events/agent/read/enable
	wake "$task"
	echo 0 >events/agent/read/enable
	: >dynamic_events
done
# Without a pool of one piece, only the sleeper's own object stays.
if has objpool; then
	grown "twelve probes have gone" probes_mem
else
	follows "twelve probes have gone"
fi
for task in $(seq 12); do wake "$task"; done
back "the tasks have returned" probes_mem events_mem

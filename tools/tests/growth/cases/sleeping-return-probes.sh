# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# A return probe that is removed keeps its pool while a task sleeps in its function.
# append: trace_buf_size=8k
echo 8 >buffer_size_kb
mkfifo /tmp/never
exec 3<>/tmp/never
mark
sleepers=''
for _ in $(seq 12); do
	echo 'r4096:agent/read vfs_read' >>dynamic_events
	echo 1 >events/agent/read/enable
	cat <&3 &
	sleepers="$sleepers $!"
	until grep -q '^[0-9]* (cat) S' /proc/$!/stat; do sleep 0.1; done
	echo 0 >events/agent/read/enable
	: >dynamic_events
done
# Without a pool of one piece, only the sleeper's own object stays.
if has objpool; then
	grown "twelve probes have gone" probes_mem
else
	follows "twelve probes have gone"
fi
# shellcheck disable=SC2086
kill $sleepers
wait
back "the tasks have returned" probes_mem events_mem

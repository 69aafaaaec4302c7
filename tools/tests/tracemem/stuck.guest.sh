# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Processes that wait for a dead file server are passed over, and all of them at once.
. /tests/tracemem/lib.guest.sh
cd /tmp || exit
COUNT=40

mkdir $T/instances/app
: >served
server=$(dead-server served $COUNT)
reader=$(hold -n reader open $T/instances/app/trace_pipe)
until [ "$(grep -ls '^State:.D' /proc/[0-9]*/status | xargs -r grep -l '^Name:.waiter' | wc -l)" = $COUNT ]; do
	sleep 0.5
done

# One wait after the other would take two minutes.
timeout -s KILL 100 tracemem advise --source estimate --json >json
same 'it ends, and holders are unknown' "$? $(field holders_known <json)" '0 false'
same 'it names each of them' "$(grep -c '"command": "waiter"' json)" $COUNT
check 'and sees the processes after them' contains "$(cat json)" "held by reader[$reader]"

: >watched
tracemem watch --source estimate -i 0.2 --max-all 1T --json >watched &
until [ "$(wc -l <watched)" -ge 4 ] || ! kill -0 $!; do sleep 0.2; done
near 'under watch, each keeps one thread' "$(key Threads /proc/$!/status | xargs)" $((COUNT + 2)) 1
kill "$server"
until tail -n 1 watched | grep -q '"holders_known":true' || ! kill -0 $!; do sleep 0.2; done
check 'which goes on when they are free' kill $!
release "$reader"
umount -l served
remove_instances
plan

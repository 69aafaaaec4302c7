# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# watch, while the module comes and goes. It ends loaded, as it began.
. /tests/tracemem/lib.guest.sh

tracemem watch -i 1ms >/tmp/watch 2>/tmp/said &
watcher=$!

sees() {
	until tail -n 2 /tmp/watch | grep -q "source=$1" || ! kill -0 $watcher; do sleep 0.1; done
}

for _ in 1 2 3; do
	sees module
	# It is busy while a file is open.
	until rmmod trace_stats 2>/dev/null; do :; done
	sees estimate
	insmod /trace_stats.ko
done
sees module
check 'watch goes on' kill $watcher
same 'its sources' "$(grep -o 'source=[a-z]* ' /tmp/watch | uniq | cut -c 8 | xargs)" 'm e m e m e m'
same 'it says so' "$(grep -c 'module was unloaded; going on by an estimate' /tmp/said)" 3
same 'and takes no change of source for one of memory' "$(grep -c 'functions_mem=' /tmp/watch)" 0
plan

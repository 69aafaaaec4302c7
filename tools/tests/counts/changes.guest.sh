# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Reads during a change. One kind runs at a time, as others would hide its race.
. /tests/lib.guest.sh

# bounded NAME KEY COMMAND [both]: reads stay between the values before and
# after, or up to their sum if both sets of pages are held for a while.
bounded() {
	before=$(key "$2")
	taskset 1 during $STATS/total_memory_kb "$(printf '\n%s:' "$2")" "$3" >/tmp/seen
	read -r reads least greatest _ </tmp/seen
	after=$(key "$2")
	low=$((before < after ? before : after))
	high=$((before + after - low))
	[ -z "${4:-}" ] || high=$((before + after))
	same "$1: $reads reads gave $least to $greatest, within $low to $high" \
		$((reads > 0 && least >= low && greatest <= high)) 1
}

load_module
bounded growing buffers_mem 'echo 30000 >buffer_size_kb'
if [ -e buffer_subbuf_size_kb ]; then
	bounded "larger sub-buffers" buffers_mem 'echo 512 >buffer_subbuf_size_kb' both
	bounded "smaller sub-buffers" buffers_mem 'echo 4 >buffer_subbuf_size_kb' both
fi
bounded "allocating a snapshot" snapshot_buffers_mem 'echo 1 >snapshot'
bounded shrinking buffers_mem 'echo 20 >buffer_size_kb'
for name in buffers_mem snapshot_buffers_mem; do
	# shellcheck disable=SC2016
	bounded "swapping, $name" $name 'for i in $(seq 300); do echo 1 >snapshot; done'
done
bounded "making instances" buffers_mem 'mkdir instances/a instances/b instances/c'
bounded "removing instances" buffers_mem 'rmdir instances/*'
exact "after the changes"
plan

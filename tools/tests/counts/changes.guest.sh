# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh disable=SC2016
# Reads during a change. One kind runs at a time, as others would hide its race.
. /tests/lib.guest.sh

# bounded NAME KEY grows|shrinks|stays|replaced COMMAND: the key does so, and
# reads stay between its values before and after. Where pages are replaced, both
# sets are held for a while.
bounded() {
	before=$(key "$2")
	taskset 1 during $STATS/total_memory_kb "$([ "$2" = total ] || echo; printf %s: "$2")" "$4" >/tmp/seen
	read -r reads least greatest _ </tmp/seen
	after=$(key "$2")
	low=$((before < after ? before : after))
	high=$((before + after - low))
	case $3 in
	grows) moved=$((after > before)) ;;
	shrinks) moved=$((after < before)) ;;
	stays) moved=$((after == before)) ;;
	replaced) moved=$((after != before)) high=$((before + after)) ;;
	esac
	same "$1: $before became $after, and $reads reads gave $least to $greatest" \
		$((moved && reads > 0 && least >= low && greatest <= high)) 1
}

load_module
bounded growing buffers_mem grows 'echo 30000 >buffer_size_kb'
if needs "other sizes of sub-buffers" subbuf; then
	bounded "larger sub-buffers" buffers_mem replaced 'echo 512 >buffer_subbuf_size_kb'
	bounded "smaller sub-buffers" buffers_mem replaced 'echo 4 >buffer_subbuf_size_kb'
fi
bounded "allocating a snapshot" snapshot_buffers_mem grows 'echo 1 >snapshot'
bounded shrinking buffers_mem shrinks 'echo 20 >buffer_size_kb'
for name in buffers_mem snapshot_buffers_mem; do
	bounded "swapping, $name" $name stays 'for i in $(seq 300); do echo 1 >snapshot; done'
done
bounded "making instances" buffers_mem grows 'mkdir instances/a instances/b instances/c'
bounded "removing instances" buffers_mem shrinks 'rmdir instances/*'

# Rounding to larger sub-buffers and back leaves a main buffer larger than its snapshot.
if needs "a snapshot of another size" subbuf; then
	mkdir instances/a
	echo 8 >instances/a/buffer_size_kb
	for kb in 64 4; do echo $kb >instances/a/buffer_subbuf_size_kb; done
	# Writing to the file "snapshot" would make them equal again.
	echo snapshot >instances/a/events/ftrace/print/trigger
	exec 3>instances/a/trace_marker
	bounded "swapping unequal buffers" total stays 'for i in $(seq 3001); do echo swap >&3; done'
	exec 3>&-
	same "the snapshots' key equals its column" "$(key snapshot_buffers_mem)" \
		"$(awk 'NR > 1 { sum += $2 } END { print sum }' $STATS/instance_memory_kb)"
	check "and the snapshot is the larger now" awk '$NF == "a" { exit $1 >= $2 }' $STATS/instance_memory_kb
	rmdir instances/a
fi

# The first CPU gets its pages, and the second finds too few left.
if has series; then
	kb=$(($(meminfo MemAvailable) * 6 / 10))
	echo 0 >snapshot
	echo 0 >$STATS/peak_memory_kb
	! echo $kb 2>/dev/null >buffer_size_kb || fail "a resize beyond all memory has succeeded"
	near "the peak of a resize that failed" $(($(cat $STATS/peak_memory_kb) - $(key total))) $kb $((kb / 25))
fi
exact "after the changes"
plan

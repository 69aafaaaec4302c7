# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Reads during a change. One kind runs at a time, as others would hide its race.
. /tests/lib.guest.sh

# bounded NAME KEY grows|made|shrinks|stays|replaced COMMAND: the key does so, and
# reads stay between its values before and after. Where pages are replaced, both
# sets are held for a while. Until an instance has been made, the three sub-buffers of
# its snapshot count with its main buffer.
bounded() {
	before=$(key "$2")
	taskset 1 during $STATS/total_memory_kb "$(printf '\n%s:' "$2")" "$4" >/tmp/seen
	read -r reads least greatest _ </tmp/seen
	after=$(key "$2")
	low=$((before < after ? before : after))
	high=$((before + after - low))
	case $3 in
	grows) moved=$((after > before)) ;;
	made) moved=$((after > before)) high=$((high + 3 * $(page_kb) * $(nproc))) ;;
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
	# shellcheck disable=SC2016
	bounded "swapping, $name" $name stays 'for i in $(seq 300); do echo 1 >snapshot; done'
done
bounded "making instances" buffers_mem made 'mkdir instances/a instances/b instances/c'
bounded "removing instances" buffers_mem shrinks 'rmdir instances/*'
exact "after the changes"
plan

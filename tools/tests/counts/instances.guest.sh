# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# instance_memory_kb with 1,000 instances. Boot with trace_buf_size=1.
. /tests/lib.guest.sh

column() {
	awk -v key="$1" 'NR == 1 { for (i = 1; i < NF; i++) if ($i == key) c = i; next }
		{ sum += $c } END { print sum }' /tmp/table
}

load_module
cat $STATS/instance_memory_kb >/tmp/table
loose_metadata=$(($(key metadata_mem) - $(column metadata_mem)))
smallest=$((12 * $(nproc)))

instances_up_to 997
mkdir 'instances/a b' "$(printf 'instances/new\nline')" 'instances/back\slash'
echo 100 >instances/i500/buffer_size_kb
cat $STATS/instance_memory_kb >/tmp/table

same "the names, oldest first" "$(awk 'NR > 1 { print $NF }' /tmp/table | md5sum)" \
	"$({ echo /; seq 997 | sed s/^/i/; printf '%s\n' 'a\040b' 'new\012line' 'back\134slash'; } | md5sum)"
same "every row has every column" "$(awk '{ print NF }' /tmp/table | sort -u | wc -l)" 1
same "the one larger row" "$(awk -v kb=$smallest 'NR > 1 && $1 != kb { print $1, $NF }' /tmp/table)" \
	"$((108 * $(nproc))) i500"
main=$((1000 * smallest + 108 * $(nproc))) snapshots=$((1001 * smallest))
same "the column and the key buffers_mem, which also has temp_buffer" \
	"$(column buffers_mem) $(key buffers_mem)" "$main $((main + smallest))"
same "the column and the key snapshot_buffers_mem" \
	"$(column snapshot_buffers_mem) $(key snapshot_buffers_mem)" "$snapshots $snapshots"
near "metadata_mem adds up" $(($(column metadata_mem) + loose_metadata)) "$(key metadata_mem)" 1001
exact "1,000 instances"
whole "1,000 instances"

exec 3<$STATS/instance_memory_kb
read -r _ <&3
check "an open table holds no instance" rmdir instances/i1 instances/i997
same "and its reader still gets every row" "$(wc -l <&3)" 1001
plan

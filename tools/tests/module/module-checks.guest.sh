# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# With something of every kind in use, load the module with one false fact at a
# time. It must refuse, or drop the keys that rest on that fact and no others.
. /tests/module/lib.guest.sh

mkdir instances/a
echo 100 >instances/a/buffer_size_kb
! has subbuf || echo $((2 * $(page_kb))) >instances/a/buffer_subbuf_size_kb
echo 'prev_pid > 1' >instances/a/events/sched/sched_switch/filter
echo 1 >options/record-tgid
ram_disk
trace_block /dev/ram0 64 2
if has profiler; then
	echo vfs_read >set_ftrace_filter
	for on in 1 0; do echo $on >function_profile_enabled; done
fi

insmod /broken/falsified.ko
sed 1d "$STATS/total_memory_kb" >/tmp/truth
rmmod trace_stats
check "with nothing falsified, it leaves nothing out" test -z "$(said | grep leaving)"

# falsified SYMBOL | STRUCT[.MEMBER]+BYTES: the arguments of insmod.
falsified() {
	case $1 in
	*.*+*) echo "$1" | sed -E 's|(.*)\.(.*)\+|/broken/falsified.ko tag=\1 member=\2 by=|' ;;
	*+*) echo "/broken/falsified.ko tag=${1%+*} by=${1#*+}" ;;
	*) echo "/broken/$1.ko" ;;
	esac
}

while read -r fact condition what; do
	[ "$condition" = - ] || has "$condition" || continue
	refused "$fact" "$(falsified "$fact")" "the self-check failed on $what"
done <<-EOF
	ftrace_trace_arrays		-	the list of instances
	trace_array.list+8		-	an instance;
	trace_array.array_buffer+8	-	an instance;
	array_buffer.tr+8		-	an instance;
	trace_array.name+8		-	an instance's name
	temp_buffer			-	a buffer;
	trace_buffer.cpumask+-8		-	a (buffer|CPU's buffer)
	trace_buffer.buffers+8		-	a CPU's buffer
	ring_buffer_per_cpu.cpu+4	-	a CPU's buffer
	ring_buffer_per_cpu.buffer+8	-	a CPU's buffer
	ring_buffer_per_cpu.nr_pages+8	-	a buffer's size
	buffer_data_page.data+8		-	a buffer's size
	trace_buffer.subbuf_order+-4	subbuf	a buffer's size
EOF

while read -r fact condition keys what; do
	case $condition in
	-) ;;
	!*) ! has "${condition#!}" || continue ;;
	*) has "$condition" || continue ;;
	esac
	# shellcheck disable=SC2046
	insmod $(falsified "$fact")
	said | grep leaving >/tmp/said
	same "$fact: the log" "$(cat /tmp/said)" "$(grep -m 1 "the self-check failed on $what" /tmp/said)"
	same "$fact: only $keys is lost" "$(sed 1d "$STATS/total_memory_kb" | md5sum)" \
		"$(grep -vE "^($keys)_mem:" /tmp/truth | md5sum)"
	rmmod trace_stats
done <<-EOF
	cpuhp_step.name+8			-		other_buffers|mmap_pages|metadata	the hotplug state
	cpuhp_step.list+-16			-		other_buffers|mmap_pages|metadata	the list of ring
	trace_buffer.node+8			-		other_buffers|mmap_pages|metadata	the list of ring
	ring_buffer_per_cpu.resize_disabled+8	-		mmap_pages|metadata			a buffer that nothing
	ring_buffer_per_cpu.pages+-8		-		metadata				the ring of sub-buffers
	buffer_page+256				-		metadata				the size of a descriptor
	trace_array.range_addr_size+-8		persistent	persistent_buffers|backup_buffers	an instance's range
	trace_buffered_event_ref		-		event_staging				their count of users
	uprobe_buffer_refcnt			-		event_staging				their count of users
	ftrace_page.order+-4			functions	functions				a group of function
	ftrace_page.next+8			functions	functions				a group of function
	ftrace_profile_stat.pages+-8		profiler	functions				a read
	saved_cmdlines_buffer+64		-		cmdlines				the size of their table
	relay_channels				-		blktrace				a read
	tracefs_mount				!eventfs	tracefs					the mount of tracefs
	tracefs_mount_count			!eventfs	tracefs					their number
	tgid_map_max				-		tgid_map				a read
EOF
plan

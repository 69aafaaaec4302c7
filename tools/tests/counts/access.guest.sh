# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Who may open the files, and that reading them changes nothing.
. /tests/lib.guest.sh

# readable [USER]: how many of the files can be read.
readable() {
	for file in $files; do
		start-stop-daemon -S -c "${1:-root}" -n none -a /bin/cat -- "$file" >/dev/null 2>&1 && echo "$file"
	done | wc -l
}

# state: what a read might change, by other witnesses than our files.
state() {
	{
		cat buffer_size_kb
		! has snapshot || grep 'Snapshot is' snapshot
		! has allocinfo || page_sites_kb /ring_buffer.c:
	} | xargs
}

before=$(state)
load_module
files=$(find $STATS -type f)
count=$((3 + $(nproc)))
! has series || count=$((count + 1))
same "root reads every file" "$(readable)" $count
if has series; then
	same "the keys" "$(cut -d: -f1 $STATS/total_memory_kb | xargs)" "total$(printf ' %s_mem' buffers \
		snapshot_buffers other_buffers remote_buffers read_pages mmap_pages event_staging functions \
		histogram_tables cmdlines metadata persistent_buffers backup_buffers blktrace histogram_elements \
		events tracefs probes function_filters graph_stacks tgid_map)"
fi
same "reading changes nothing" "$(state)" "$before"
check "the top level is still unexpanded" grep -q expanded buffer_size_kb
same "the modes" "$(find $STATS -type f ! -name peak_memory_kb -exec stat -c %a {} + | sort -u)" 440
# As mounted, tracefs keeps others out whatever our modes are.
mount -o remount,mode=755 /sys/kernel/tracing
same "others read none" "$(readable user)" 0

mount -o remount,gid=1000,mode=750 /sys/kernel/tracing
same "the group of gid= reads every file" "$(readable user)" $count

echo confidentiality >/sys/kernel/security/lockdown
same "none opens under lockdown" "$(readable)" 0
plan

# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Usage: tracemem-bench.sh rival|scale
# tracemem beside trace-cmd stat, or with ever more instances. Whatever is
# compared runs in turns, so that a busy host slows both alike.
. /tests/tracemem/lib.guest.sh
set -e
load_module

# median COLUMN FILE
median() {
	cut -d' ' -f"$1" "$2" | sort -n | awk '{ value[NR] = $1 } END { print value[int((NR + 1) / 2)] }'
}

rival() {
	instances_up_to 24
	each=$(seq 24 | sed 's/^/-B i/')
	for turn in 0 1 2 3 4 5; do
		tracemem-time tracemem >>/tmp/ours
		# shellcheck disable=SC2086
		tracemem-time trace-cmd stat -t $each >>/tmp/theirs
		# The first turn fills the caches.
		[ $turn != 0 ] || rm /tmp/ours /tmp/theirs
	done
	awk -v ours="$(median 1 /tmp/ours)" -v theirs="$(median 1 /tmp/theirs)" -v cpus="$CPUS" 'BEGIN {
		printf "24 instances, %d CPUs: tracemem %.0f ms, trace-cmd stat %.0f ms: ", cpus, ours / 1000, theirs / 1000
		printf "%.1f times as fast (the target is 3)\n", theirs / ours }'
}

# The unit of time is one of 1,000 reads of the same stats file by cat.
scale() {
	files=$(yes per_cpu/cpu0/stats | head -n 1000)
	echo 'instances  reads each  peak KiB'
	for count in 24 250 500 1000; do
		instances_up_to $count
		for turn in 1 2 3; do
			# shellcheck disable=SC2086
			echo "$(tracemem-time tracemem) $(tracemem-time cat $files)"
		done | awk -v n=$count '{ print 1000 * $1 / $3 / (n + 1), $2 }' >/tmp/ours
		printf '%9d %11.1f %9d\n' $count "$(median 1 /tmp/ours)" "$(median 2 /tmp/ours)"
	done
}

"$1"

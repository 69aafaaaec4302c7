# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Real buffers of tracing, perf and BPF move lost RAM, and not what is unexplained.
. /tests/tracemem/lib.guest.sh

# Counters that CPUs keep for a while, and the holders' own page tables.
NOISE_KB=2048

measure() {
	fold_counters
	tracemem lost --json >/tmp/lost
}

now() {
	field "$1" </tmp/lost
}

# Free pages on the CPUs' lists come and go by the megabyte.
net_lost() {
	echo $(($(now lost_kb) - $(now per_cpu_free)))
}

# grows NAME CAUSE KB: since the last call.
grows() {
	lost=$(net_lost) unexplained=$(now unexplained_kb) cause=$(now "$2")
	measure
	same "$1: its line grows by" $(($(now "$2") - cause)) "$3"
	near "$1: lost RAM grows by" $(($(net_lost) - lost)) "$3" $NOISE_KB
	near "$1: the unexplained grows by" $(($(now unexplained_kb) - unexplained)) 0 $NOISE_KB
}

mkdir $T/instances/big
small=$(cell big MAIN)
measure
echo 32768 >$T/instances/big/buffer_size_kb
grows 'a trace buffer' tracing $(($(cell big MAIN) - small))

# rings NAME KIND [MARK]: two holders of that kind of hold. MARK follows a count of rings.
rings() {
	ring_kb=$((16384 + PAGE_KB))
	measure
	without_perf=$(net_lost)
	first=$(hold -n first "$2" 16384)
	second=$(hold -n second "$2" 16384)
	grows "$1" perf $((2 * ring_kb))
	check "$1: by process" contains "$(tracemem lost -k | tr -s ' ')" "second[$second], 1 ring${3:-} $ring_kb"
	check "$1: on the first screen" contains "$(unfolded -k)" "perf rings $((2 * ring_kb)) 2 rings"
	all=$(tracemem --json | field all_tracers_kb) source=$(tracemem --summary --json | field source)
	near "$1: all tracers" "$all" $(($(held) + 2 * ring_kb)) 256
	same "$1: --max and --max-all" "$(for limit in "--max $(held)K" "--max-all ${all}K" "--max-all $((all - 1))K"; do
		# shellcheck disable=SC2086
		tracemem --summary --source "$source" $limit >/dev/null 2>&1
		echo $?
	done | xargs)" '0 0 3'
	release "$first" "$second"

	# The kernel frees them after an RCU grace period.
	for _ in $(seq 60); do
		measure
		[ "$(net_lost)" -gt $((without_perf + NOISE_KB)) ] || break
		sleep 0.5
	done
	near "$1: lost RAM without them" "$(net_lost)" "$without_perf" $NOISE_KB

	many=$(crowd perf 300)
	same "$1: a process is one line" "$(tracemem lost -k | grep "^ *crowd\[$many\]" | xargs)" \
		"crowd[$many], 300 rings${3:-} $((600 * PAGE_KB))"
	release "$many"
}

! has btf || mount -t tmpfs none /sys/kernel/btf
rings 'two perf buffers, by /proc alone' once '; not exact'
! has btf || umount /sys/kernel/btf
! has btf || ! has bpf || rings 'two perf buffers, mapped six times' perf
measure

if [ "${1:-}" = bpf ]; then
	owner=$(hold -n owner bpf 32768)
	grows 'a BPF buffer behind four descriptors' bpf $((32768 + 3 * PAGE_KB))
	orphan=$(hold -n orphan orphan 8192)
	grows 'a BPF buffer behind none' bpf $((8192 + 3 * PAGE_KB))
	check 'BPF by process' contains "$(tracemem lost -k | tr -s ' ')" \
		"owner[$owner], 1 ring $((32768 + 3 * PAGE_KB))"
	release "$owner" "$orphan"
fi
remove_instances
plan

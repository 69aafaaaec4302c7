# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Real buffers of tracing, perf and BPF move lost RAM, and not what is unexplained.
# shellcheck source=tools/vm/guest/tracemem-lib.sh
. /guest/tracemem-lib.sh

# Counters that CPUs keep for a while, and the holders' own page tables.
NOISE_KB=2048

measure() {
	echo 1 >/proc/sys/vm/stat_refresh 2>/dev/null
	tracemem lost --json >/tmp/lost
}

now() {
	field "$1" </tmp/lost
}

# grows NAME CAUSE KB: since the last call.
grows() {
	lost=$(($(now lost_kb) - $(now per_cpu_free))) unexplained=$(now unexplained_kb) cause=$(now "$2")
	measure
	same "$1: its line grows by" $(($(now "$2") - cause)) "$3"
	near "$1: lost RAM grows by" $(($(now lost_kb) - $(now per_cpu_free) - lost)) "$3" $NOISE_KB
	near "$1: the unexplained grows by" $(($(now unexplained_kb) - unexplained)) 0 $NOISE_KB
}

mkdir $T/instances/big
small=$(cell big MAIN)
measure
echo 32768 >$T/instances/big/buffer_size_kb
grows 'a trace buffer' tracing $(($(cell big MAIN) - small))

first=$(tracemem-hold first perf 16384)
second=$(tracemem-hold second perf 16384)
grows 'two perf buffers, mapped six times' perf $((2 * (16384 + PAGE_KB)))
check 'perf by process' contains "$(tracemem lost -k | tr -s ' ')" \
	"second[$second], 1 buffer $((16384 + PAGE_KB))"
release "$first" "$second"

if [ "$1" = bpf ]; then
	sleep 1
	measure
	owner=$(tracemem-hold owner bpf 32768)
	grows 'a BPF buffer behind four descriptors' bpf $((32768 + 3 * PAGE_KB))
	orphan=$(tracemem-hold orphan orphan 8192)
	grows 'a BPF buffer behind none' bpf $((8192 + 3 * PAGE_KB))
	check 'BPF by process' contains "$(tracemem lost -k | tr -s ' ')" \
		"owner[$owner], 1 buffer $((32768 + 3 * PAGE_KB))"
	release "$owner" "$orphan"
fi
remove_instances

# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Usage: owners.guest.sh [arenas] [pods]
# BPF's objects and perf's counters: their class, their size and their owner.
. /tests/tracemem/lib.guest.sh
cd /tmp || exit

# look [blind]: save the first screen, in KiB. The kernel is read under any source,
# but with "blind" it cannot be.
look() {
	hide=${1:+mount -t tmpfs none /sys/kernel/btf;}
	COLUMNS=300 unshare -m sh -c "$hide tracemem -k --source estimate" | tr -s ' ' >screen
	was=${all:-0} all=$(sed -n 's/^With the other.* \([0-9]*\) KiB.*/\1/p' screen)
}

rows() {
	grep -F "$1" screen
}

# map_kb PID
map_kb() {
	rows "[$1]" | awk '$2 == "maps" || $2 == "arenas" { print $3 }'
}

# taken_kb: what the kernel holds besides pages of its own.
taken_kb() {
	echo $(($(meminfo SUnreclaim) + $(meminfo VmallocUsed) + $(meminfo Percpu)))
}

# agent ARG...: set pid, and took to what that made the kernel take.
agent() {
	took=$(taken_kb) pid=$(bpf-agent "$@")
	took=$(($(taken_kb) - took)) pids="$pids $pid"
	look
}

# is_tracers NAME yes|no ARG...: a map of about 4 MiB.
is_tracers() {
	title=$1 wanted=$2
	shift 2
	agent "$@"
	grew=$((all - was > 3000))
	outside=$(rows "[$pid]" | grep -v programs | grep -c "not tracing's")
	same "$title" "$grew $outside $(rows "[$pid]" | grep -vc -e programs -e counters)" \
		"$([ "$wanted" = yes ] && echo 1 0 || echo 0 1) 1"
}

pids=''
# The first program takes 2 MiB for all later ones, and makes the sum of all tracers appear.
agent -u tracing ring 4096
is_tracers "a tracing program's map" yes -u tracing array 524288
near 'its size' "$(map_kb "$pid")" "$took" 400
check 'the program counts too' contains "$(rows "[$pid]")" "BPF programs $((PAGE_KB + 1)) bpf-agent[$pid], 1 program"
is_tracers "a network program's map" no -u network hash 32768
near 'its size' "$(map_kb "$pid")" "$took" 400
is_tracers 'a map that no program uses' no array 524288
is_tracers 'stack traces' yes stacks 4096
near 'their size' "$(map_kb "$pid")" "$took" 400
is_tracers 'a ring that no program uses' yes ring 4194304
explained=$(tracemem lost --source estimate --json | field bpf)
is_tracers "a network program's ring" no -u network ring 4194304
same 'it explains lost RAM all the same' $(($(tracemem lost --source estimate --json | field bpf) - explained)) $((4096 + 3 * PAGE_KB))
is_tracers 'a map inside a map of a link' yes -i -u tracing -l array 560000
is_tracers 'the map of a program on a perf event' yes -u tracing -e "$(cat $T/events/module/module_load/id)" array 600000

agent -u tracing percpu 100000
check 'a per-CPU hash is a lower bound' contains "$(rows "[$pid]" | grep maps)" 'a lower bound'
near 'of two thirds or more' "$(map_kb "$pid")" "$took" $((took / 3))

agent -u tracing -f 8000 lazy 524288
near 'a map that allocates on demand, without its capacity of 480 MiB' "$(map_kb "$pid")" "$took" $((took / 5))
look blind
near 'also if the kernel cannot be read' "$(map_kb "$pid")" $((took * 3 / 4)) $((took * 7 / 20))

agent -m ring 8388608
check 'a ring that is only mapped' contains "$(rows "[$pid]")" "BPF rings $((8192 + 3 * PAGE_KB)) "
look blind
check 'is of an unknown process if the kernel cannot be read' contains "$(rows 'process unknown')" \
	"BPF rings $((8192 + 3 * PAGE_KB)) "

if contains "$*" arenas >/dev/null; then
	unexplained=$(unexplained_kb)
	agent -f 3000 arena 16384
	same 'an arena' "$(map_kb "$pid")" $((3000 * PAGE_KB))
	near 'is explained' "$(unexplained_kb)" "$unexplained" 2048
	look blind
	same 'and has its holder if the kernel cannot be read' "$(rows "[$pid]" | grep -c arenas)" 1
fi

for kind in closed spare; do
	pid=$(hold $kind 1024)
	pids="$pids $pid"
	look
	check "a perf buffer that is mapped twice, with a $kind event" contains "$(rows "[$pid]")" \
		" $((1024 + PAGE_KB)) hold[$pid], 1 buffer"
done

# From another PID namespace, neither the kernel nor an event can be asked about a process.
if needs 'a perf buffer whose event has no id to be had' pid-ns; then
	pid=$(hold twice 1024)
	pids="$pids $pid"
	check "and one whose event has no id to be had" \
		contains "$(COLUMNS=300 unshare -pf tracemem -k --source estimate | tr -s ' ')" " $((1024 + PAGE_KB)) hold[$pid], 1 buffer"
fi

took=$(taken_kb) pid=$(crowd counters 5000)
took=$(($(taken_kb) - took)) pids="$pids $pid"

look
check 'counters' contains "$(rows "[$pid]")" ', 5000 counters'
near 'their size' "$(rows "[$pid]" | cut -d' ' -f3)" "$took" $((took * 3 / 10))

if contains "$*" pods >/dev/null; then
	mount -t cgroup2 none /sys/fs/cgroup
	uid=0a1b2c3d-0000-4000-8000-0123456789ab container=$(printf %064d 7)
	mkdir -p /sys/fs/cgroup/kubepods/pod$uid/"$container"
	echo "$pid" >/sys/fs/cgroup/kubepods/pod$uid/"$container"/cgroup.procs
	look
	check 'a pod and its container' contains "$(rows "[$pid]")" "of pod $uid in container 000000000000,"
	same 'its series' "$(tracemem --source estimate --prometheus | grep -c "_owner_bytes{.*,pod=\"$uid\"}")" 1
	umount /sys/fs/cgroup
fi
# shellcheck disable=SC2086
release $pids

B=/sys/fs/bpf
mount -t bpf none $B
mkdir $B/tracer $B/net
{
	bpf-agent -p $B/tracer/link -u tracing -l array 524288
	bpf-agent -p $B/tracer/program -n 20 -u tracing array 16384
	bpf-agent -p $B/tracer/table -u network array 131072
	bpf-agent -p $B/net/table array 131072
} >/dev/null
look
check 'pins have their directory' contains "$(rows $B/tracer | grep -v "not tracing's" | grep maps)" 'no process (pinned), 21 maps'
same "also those that are not tracing's" "$(rows $B | grep -c "maps.*not tracing's")" 2
tracemem advise --source estimate --kb >advice
n=$(step_titled "left pinned: $B/tracer")
near 'what their step frees' "$(counted "$n" frees)" $((4096 + 20 * 128 + 21 * PAGE_KB)) 150
check 'it says what it detaches' contains "$(step "$n" destroys)" 'detaches their programs'
step "$n" 'if sure' | sh -e
same "it removes only tracing's" "$(find $B -type f -name '[a-z]*0' | sort | xargs)" "$B/net/table0 $B/tracer/table0"
umount $B
plan

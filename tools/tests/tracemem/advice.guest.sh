# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Usage: advice.guest.sh [btf]
# Follow each kind of step as printed, safe or not, and find the memory freed that it predicted.
. /tests/tracemem/lib.guest.sh
cd /tmp || exit
I=$T/instances
RUN='run|if sure'

# With "btf", tracemem reads the kernel by itself, and the module is only the witness.
if [ "${1:-}" = btf ]; then
	load_module
	tracemem() { command tracemem "$@" --source btf; }
fi

# follow NAME STEPS OPTION...: run each step against the kernel's own total.
follow() {
	name=$1 steps=$2
	shift 2
	tracemem advise --kb "$@" >/tmp/advice
	same "$name: steps" "$(grep -c '^[0-9]*\. ' /tmp/advice)" "$steps"
	for n in $(seq "$steps"); do
		before=$(key total) pages=$(cat $STATS/page_memory_kb)
		step "$n" "$RUN" | sh -e
		frees=$(counted "$n" frees)
		frees=${frees:--$(counted "$n" costs)}
		if step "$n" "$RUN" | grep -q ^rmdir; then
			# The rest is slab, which leftovers.guest.sh checks.
			check "$name: step $n frees most of $frees" test $((2 * (before - $(key total)))) -gt "$frees"
		else
			same "$name: step $n frees" $((pages - $(cat $STATS/page_memory_kb))) "$frees"
		fi
	done
}

# undo NAME: the steps of the last advice backwards, to the memory of $start.
undo() {
	for n in $(seq "$steps" -1 1); do step "$n" undo | sh -e; done
	same "$1: undone" "$(key buffers_mem) $(key snapshot_buffers_mem)" "$start"
}

both() {
	start="$(key buffers_mem) $(key snapshot_buffers_mem)"
	follow "$@"
	undo "$1"
}

mkdir "$I/$EVIL" $I/a
echo 4096 >"$I/$EVIL/per_cpu/cpu0/buffer_size_kb"
both 'an unused instance with an odd name' 1 -B "$EVIL"
check 'its name ran nothing' test ! -e pwned
check 'it has its name back' test -d "$I/$EVIL"

echo 8192 >$I/a/buffer_size_kb
mark a 100
both 'stopped with data' 1 -B a
echo sched_switch >$I/a/set_event
both 'recording' 1 -B a
same 'it is recording again' "$(cell a STATE)" recording
: >$I/a/set_event

if needs 'large sub-buffers' subbuf; then
	echo $((4 * PAGE_KB)) >$I/a/buffer_subbuf_size_kb
	echo 8192 >$I/a/buffer_size_kb
	mark a 10
	both 'large sub-buffers' 1 -B a
	echo "$PAGE_KB" >$I/a/buffer_subbuf_size_kb
	echo 8192 >$I/a/buffer_size_kb
fi

viewer=$(hold -n viewer open $I/a/trace)
tracemem advise -B a >/tmp/advice
same 'a held instance gets no step' "$(grep -c '^[0-9]*\. ' /tmp/advice)" 0
check 'its holder is named' contains "$(cat /tmp/advice)" "held by viewer[$viewer]"
release "$viewer"

# The top level is left as its next user expects it.
echo 8192 >$T/buffer_size_kb
echo sched_switch >$T/set_event
follow 'a recording at the top level' 1 -B /
same 'it is on, of the default size, and has nothing running' \
	"$(cat $T/tracing_on $T/buffer_size_kb $T/set_event $T/current_tracer | xargs)" \
	"1 $(mkdir $I/new && cat $I/new/buffer_size_kb && rmdir $I/new) nop"
: >$T/trace

if needs snapshots snapshot; then
	echo 1 >$I/a/snapshot
	mark a 10
	both 'a snapshot' 2 -B a
	: >$I/a/trace
	# shellcheck disable=SC2094
	{ echo 0 >$I/a/snapshot; } 3<$I/a/snapshot
	follow 'a stuck snapshot' 2 -B a
	mkdir $I/a
fi
if grep -qw wakeup $I/a/available_tracers; then
	echo 2048 >$I/a/buffer_size_kb
	echo wakeup >$I/a/current_tracer
	both 'a latency tracer' 2 -B a
	echo nop >$I/a/current_tracer
fi

# 2,000 events at a steady pace. The time that they span is known to lie
# between readings of the clock, however slow the guest is.
rmdir $I/a
mkdir $I/a
echo 16384 >$I/a/buffer_size_kb
echo module_free >$I/a/set_event
began=$(cut -d' ' -f1 /proc/uptime)
mark a 1
running=$(cut -d' ' -f1 /proc/uptime)
for _ in 1 2 3 4 5; do mark a 400 && sleep 0.4; done
early=$(cut -d' ' -f1 /proc/uptime)
rate=$(tracemem advise --json -B a | field bytes_per_second)
late=$(cut -d' ' -f1 /proc/uptime)
bytes=$(key bytes $I/a/per_cpu/cpu0/stats)
check "the fill rate, $rate" awk "BEGIN { span = $bytes / $rate
	exit !(span >= $early - $running - 0.1 && span <= $late - $began + 0.1) }"
both 'less history' 1 -B a --seconds 30
echo 256 >$I/a/buffer_size_kb
: >$I/a/trace
mark a 500
viewer=$(hold -n viewer open $I/a/trace)
tracemem advise -B a --seconds 2m >/tmp/advice
same 'what blocks a resize is named' "$(step 1 blocked)" "viewer[$viewer] has trace open"
step 1 'if sure' | sh -e 2>/dev/null
check 'and it does block' test $? -ne 0
release "$viewer"
follow 'more history' 1 -B a --seconds 2mins

# The snapshot is waited for, so it stays, and grows as much.
! has snapshot || echo 'snapshot if sig == 10' >$I/a/events/signal/signal_generate/trigger
mark a 500
available=$(meminfo MemAvailable) before=$(key total)
follow 'more history than there is memory for' 1 -B a --seconds 300d
near 'which takes a little under half of it, in percent' $((100 * ($(key total) - before) / available)) 47 3
check 'and says what fits' contains "$(unfolded advise --seconds 300d)" 'would fit'

for option in copy_trace_marker trace_printk_dest; do
	[ -e $T/options/$option ] || continue
	mkdir $I/$option
	echo 1 >$I/$option/options/$option
	both "$option" 1 -B $option
	same 'it is recording again' "$(cell $option STATE)" recording
done

remove_instances
if [ "$(key cmdlines_mem)" ]; then
	echo 32768 >$T/saved_cmdlines_size
	follow 'task names' 1
fi
check 'nothing is left to advise' contains "$(tracemem advise)" 'There is no command'
plan

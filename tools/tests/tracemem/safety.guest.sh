# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Usage: safety.guest.sh SEED...
# For each seed, a random mix of instances, and then all the advice. None of it
# may be called safe, and it must spare whatever has a holder.
. /tests/tracemem/lib.guest.sh
cd $T || exit
trap : USR1

KINDS='idle large recording read paused stopped written tracer histogram'
! has snapshot || KINDS="$KINDS armed snapshot"

listen() {
	echo 'sig == 10' >"$1/events/signal/signal_generate/filter"
	echo 1 >"$1/events/signal/signal_generate/enable"
}

# set_up KIND DIR NAME
set_up() {
	echo $((2048 + seed % 3 * 1000)) >"$2/buffer_size_kb"
	case $1 in
	large) echo 12000 >"$2/per_cpu/cpu0/buffer_size_kb" ;;
	recording) listen "$2" && live="$live $2" ;;
	read) listen "$2" && hold -n daemon open "$2/trace_pipe" >>/tmp/pids && held="$held $2" ;;
	paused) listen "$2" && echo 0 >"$2/tracing_on" ;;
	stopped) mark "$3" 300 ;;
	written) hold -n app open "$2/trace_marker" >>/tmp/pids ;;
	tracer) echo kernel_restart >"$2/set_ftrace_filter" && echo function >"$2/current_tracer" ;;
	histogram) echo hist:keys=pid >"$2/events/signal/signal_generate/trigger" ;;
	armed)
		listen "$2" && armed="$armed $2"
		echo 'snapshot if sig == 12' >"$2/events/signal/signal_generate/trigger"
		;;
	snapshot) mark "$3" 20 && echo 1 >"$2/snapshot" ;;
	esac
}

entries() {
	awk '$1 == "entries:" { n += $2 } END { print n }' "$1"/per_cpu/*/stats
}

# What a user would miss.
state() {
	for dir; do
		echo "$dir" && cat "$dir/tracing_on" "$dir/current_tracer" "$dir/set_event" \
			"$dir/events/signal/signal_generate/trigger"
		entries "$dir"
		grep -cs ': event' "$dir/snapshot"
	done 2>&1 | grep -n '' | digest
}

# still_recording NAME DIR...
still_recording() {
	title=$1
	shift
	before=$(for dir; do echo $(($(entries "$dir") + 1)); done | xargs)
	kill -USR1 $$
	same "$title" "[$(for dir; do entries "$dir"; done | xargs)]" "[$before]"
}

# shellcheck disable=SC2086
for seed; do
	live='' held='' armed='' number=0
	: >/tmp/pids
	# The first kind is the top level's.
	mix=$(echo $KINDS | awk -v seed="$seed" '{ srand(seed); for (i = 0; i < 7; i++) print $(1 + int(rand() * NF)) }')
	options=$([ $((seed % 2)) = 0 ] || echo --seconds 30)
	echo "# seed $seed:" $mix $options
	for kind in $mix; do
		name=$kind$number dir=instances/$kind$number
		if [ $number = 0 ]; then name=.. dir=.; else mkdir $dir; fi
		set_up $kind $dir $name || fail "setting up $name"
		number=$((number + 1))
	done
	kill -USR1 $$

	tracemem advise --kb $options >/tmp/advice
	same "seed $seed: safe steps" "$(grep -c '^ *run:' /tmp/advice)" 0
	was=$(state $held)
	check "seed $seed: every command works" sh -ec "$(sed -n 's/^ *if sure: *//p' /tmp/advice)"
	[ -z "$held" ] || same "seed $seed: they spare what is held" "$(state $held)" "$was"
	same "seed $seed: unused instances that are left" "$(find instances -maxdepth 1 | grep -cE 'idle|large')" 0
	check "seed $seed: the top level has room" test "$(tr -d X <per_cpu/cpu0/buffer_size_kb)" -ge 1408
	# With --seconds, recordings are resized and not ended.
	[ "$options" ] || live='' armed=''
	still_recording "seed $seed: recordings go on" $live $held $armed
	sh -c 'trap : USR2; kill -USR2 $$'
	same "seed $seed: also when a trigger fires" "[$(for dir in $armed; do grep -v 1 $dir/tracing_on; done)]" '[]'

	while read -r pid; do release "$pid"; done </tmp/pids
	remove_instances
	# Truncating the file removes only histograms.
	echo '!snapshot' >events/signal/signal_generate/trigger 2>/dev/null
	echo nop >current_tracer
	: >set_event
	[ ! -e snapshot ] || echo 0 >snapshot
	echo 1 >tracing_on
	: >./trace
done
plan

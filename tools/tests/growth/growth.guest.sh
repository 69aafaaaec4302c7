# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Usage: growth.guest.sh CASE
# Run a case, which calls mark, changes something, and then calls one of the
# checks below. A command of the case that fails ends the run.
. /tests/walk/lib.guest.sh

# held_kb: what the allocator has given to tracing, plus a constant. Without
# allocinfo it is all slab objects and vmalloc, and pages have a check of their own.
held_kb() {
	echo 2 >/proc/sys/vm/drop_caches
	if has allocinfo; then
		cat /proc/allocinfo >/tmp/sites
		grep -E "$OWN_SITES|$SHARED_SITES" /tmp/sites | awk '{ sum += $1 } END { printf "%d\n", sum / 1024 }'
	else
		echo $(($(slab_objects_kb) + $(vmalloc_kb) + $(cat $STATS/page_memory_kb)))
	fi
}

# rest: set $held, once what is freed after a grace period has gone.
rest() {
	held=$(held_kb)
	for _ in $(seq 20); do
		sleep 0.2
		was=$held held=$(held_kb)
		[ $((was - held > 24 || held - was > 24)) = 1 ] || break
	done
}

# The checks compare with this moment.
mark() {
	rest
	mark_here
}

# The same, right after a check
mark_here() {
	held_then=$held
	cat $STATS/total_memory_kb >/tmp/keys-then
	if has allocinfo; then
		cp /tmp/sites /tmp/sites-then
	else
		lost_then=$(lost_kb) pages_then=$(cat $STATS/page_memory_kb)
	fi
}

# growth KEY
growth() {
	echo $(($(key "$1") - $(key "$1" /tmp/keys-then)))
}

# The keys that have moved, and every call site of the kernel that has by 32 kB
explain() {
	awk 'NR == FNR { was[$1] = $2; next } $2 != was[$1] { printf "# %9d kB %s\n", $2 - was[$1], $1 }' \
		/tmp/keys-then $STATS/total_memory_kb
	! has allocinfo || awk '{ kb[$3 " " $NF] += (NR == FNR ? -$1 : $1) / 1024 }
		END { for (site in kb) if (kb[site] ^ 2 >= 32 ^ 2) printf "# %9d kB %s\n", kb[site], site }' \
		/tmp/sites-then /tmp/sites | sort -k2nr
}

# follows NAME [FLOOR]: total has moved as the allocator has. A free that is late gets
# a few seconds; a wrong count stays wrong.
follows() {
	for _ in 1 2 3 4 5; do
		rest
		real=$((held - held_then)) counted=$(growth total)
		slack=$(bound $real "${2:-}")
		[ $((counted - real > slack || real - counted > slack)) = 1 ] || break
		sleep 1
	done
	failures=$tap_failures
	near "$name: $1" "$counted" "$real" "$slack"
	[ "$tap_failures" = "$failures" ] || explain
	# The pool of a probe that has gone is on no list.
	[ ! -e /bin/tracemem ] || [ "$1" = "twelve probes have gone" ] || agrees "$name: $1"
	has allocinfo || near "$name: $1: pages, against lost RAM" \
		$(($(cat $STATS/page_memory_kb) - pages_then)) $(($(lost_kb) - lost_then)) 1024
}

# grown NAME KEY: and that key has grown by too much for the check to pass without
# it. What is 5% off here would be so at any size, so only noise is allowed beyond that.
grown() {
	follows "$1" "$(! has allocinfo || echo 32)"
	check "$name: $1: $2 has $(growth "$2") kB of it" [ "$(growth "$2")" -gt $((2 * slack)) ]
}

# back NAME KEY...: and those keys are just as they were. Without allocinfo the way
# back is as uncertain as the way there, so it gets the same slack.
back() {
	follows "$1" "$(has allocinfo || echo "${slack:-}")"
	what=$1
	shift
	same "$name: $what: the growth of $*" "$(for each; do growth "$each"; done | sort -u | xargs)" 0
}

# define COUNT TEXT: so many dynamic events, each with its number in the place of "#".
# The kernel takes only whole lines in a write.
define() {
	seq "$1" | awk -v text="$2" '{ line = text; gsub(/#/, $1, line); print line; fflush() }' >>dynamic_events
}

# defined NAME: those that have been defined are counted, and go again.
defined() {
	grown "$1" probes_mem
	: >dynamic_events
	back "$1, removed" probes_mem events_mem tracefs_mem
	mark_here
}

# dynamic NAME COUNT TEXT: both steps.
dynamic() {
	# All of slab is a noisier witness than allocinfo, and needs more to show the same.
	if has allocinfo; then define "$2" "$3"; else define $(($2 * 3 / 2)) "$3"; fi
	defined "$1"
}

# online CPU 0|1
online() {
	echo "$2" >"/sys/devices/system/cpu/cpu$1/online"
}

name=$1
set -e
# shellcheck disable=SC1090
. "/tests/growth/cases/$name.sh"
plan

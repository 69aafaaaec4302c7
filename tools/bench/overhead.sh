#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Usage: overhead.sh KERNEL
# What the series costs tracing: the time to write an entry and to resize a
# buffer, in guests that alternate between KERNEL and its unpatched twin.
# PAIRS=N in the environment sets how many of each. CLOCK=instructions makes the
# guests' clocks count instructions, which a busy host cannot disturb.
. "$(dirname "$0")/../tests/lib.sh"

kernel=${1:?usage: overhead.sh KERNEL}
pairs=${PAIRS:-9} mib=512 clock=${CLOCK:-host}
options=(-c 1 -m $((mib * 2)))
case $clock in
host) ;;
instructions) options+=(-V) ;;
*) die "CLOCK is host or instructions, not '$clock'" ;;
esac
scratch

# report WHAT TITLE: the spread is the range of the runs, over their median.
report() {
	local side
	for side in "$kernel-plain" "$kernel"; do
		sed -n "s/^$1 //p" "$TMP/$side" | sort -n | xargs
	done | awk -v title="$2" -v pairs="$pairs" '
		NF != pairs { print "error: a guest gave no figure for " title >"/dev/stderr"; failed = 1; exit 1 }
		{
			median[NR] = ($int((NF + 1) / 2) + $int(NF / 2 + 1)) / 2
			spread[NR] = ($NF - $1) / median[NR]
		}
		END {
			if (failed)
				exit 1
			ratio = median[2] / median[1]
			printf "%-22s %8d %5.1f%% %8d %5.1f%% %7.3f  %s\n", title, median[1], 100 * spread[1],
				median[2], 100 * spread[2], ratio, (ratio <= 1.02 ? "at most 2% slower" : \
				ratio - 1 <= spread[1] ? "within the spread" : "SLOWER")
		}'
}

sides=("$kernel-plain" "$kernel")
for ((pair = 1; pair <= pairs; pair++)); do
	say "pair $pair of $pairs"
	for side in "${sides[@]}"; do
		"$TESTS/boot.sh" -r "${options[@]}" "$side" "$HERE/overhead.guest.sh" "$mib" >>"$TMP/$side"
	done
	# Neither kernel always goes first.
	sides=("${sides[1]}" "${sides[0]}")
done

echo "Linux $kernel under emulation, by the $clock clock; medians of $pairs alternating boots"
printf '%-22s %8s %6s %8s %6s %7s\n' '' stock spread patched spread ratio
report write "ns an entry"
report resize "us to resize $mib MiB"

# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Usage: tracemem.guest.sh 'PART [ARG]'...
# Run the scripts PART.guest.sh in turn, so that one boot serves them all.
# The part "module" loads /trace_stats.ko.
. /tests/lib.guest.sh

for part; do
	echo "# $part, at $(cut -d' ' -f1 /proc/uptime) s"
	# shellcheck disable=SC2086
	set -- $part
	if [ "$1" = module ]; then
		insmod /trace_stats.ko
		mv /out/capture /out/estimate
	else
		sh "/tests/tracemem/$1.guest.sh" "${2:-}"
	fi || fail "$part ended with status $?"
done
plan

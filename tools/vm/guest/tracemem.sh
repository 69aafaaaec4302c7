# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Usage: tracemem.sh 'PART [ARG]'...
# Run the scripts tracemem-PART.sh in turn, so that one boot serves them all.
# The part "module" loads /trace_stats.ko.

for part; do
	echo "# $part, at $(cut -d' ' -f1 /proc/uptime) s"
	# shellcheck disable=SC2086
	set -- $part
	if [ "$1" = module ]; then
		insmod /trace_stats.ko
		mv /out/capture /out/estimate
	else
		sh "/guest/tracemem-$1.sh" "${2:-}"
	fi || echo "not ok - $part ended with status $?"
done

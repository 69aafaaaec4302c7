# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Usage: ftracetest.sh ABSENT DIR...
# Run directories of /ftrace/test.d. Tests whose description matches the regular
# expression ABSENT may be unsupported, and then count as skipped.
. /tests/lib.guest.sh

absent=$1
shift
load_module
mkdir -p /lib/modules
cp -r /modules "/lib/modules/$(uname -r)"
depmod
for program in /bin/map_buffer /bin/trace_block; do
	[ ! -e $program ] || cp $program /ftrace
done

cd /ftrace/test.d || exit
../ftracetest --logdir /tmp/logs "$@" >/tmp/results 2>&1
awk -F '\t' -v absent="$absent" '
	!sub(/^\[[0-9]+\] */, "", $1) { next }
	$NF == "[PASS]" { print "ok - " $1; next }
	$NF ~ /UNSUPPORTED|UNRESOLVED/ && $1 ~ absent { print "ok - " $1 " # SKIP not in this kernel"; next }
	{ print "not ok - " $1 " " $NF }' /tmp/results >/tmp/tap
relay </tmp/tap
for log in /tmp/logs/*-log.*; do
	[ ! -e "$log" ] || grep -v -e '^+ rmdir' -e '^+ \[ ! -d' "$log" | tail -n 15 | sed 's/^/# /'
done
grep -q '^# of passed' /tmp/results || fail "ftracetest stopped early"
plan

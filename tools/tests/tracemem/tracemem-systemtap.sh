#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Usage: tracemem-systemtap.sh KERNEL
# Debian's SystemTap beside blktrace. Its version builds modules only for its own
# release's kernel. They are built here, and loaded only in the guest.
# test-all: debian-6.1
. "$(dirname "$0")/lib.sh"

"$LIB/deps.sh" tracemem-test tracemem-systemtap
scratch
kernel=$("$VM/kernel.sh" "$1")
# Later releases of Linux 6.1 gave the function that it calls another name.
cp -r /usr/share/systemtap/runtime "$TMP"
sed -i 's/\btask_work_cancel\b/&_func/g' "$TMP/runtime/stp_task_work.c"
(cd "$TMP" && HOME=$TMP step "building a module of SystemTap" "$LOGS/systemtap-$1.log" \
	stap -p4 -R "$TMP/runtime" -r "$(realpath "$kernel/build")" -m idle \
	-e 'probe begin { println("begun") } probe timer.s(600) { exit() }')
xz -dcf "$(find "$kernel/root" -name 'brd.ko*')" >"$TMP/brd.ko"
files=(-f "$("$TESTS/tracemem/build.sh" amd64):/bin/tracemem" -f "$TMP/idle.ko:/idle.ko" -f "$TMP/brd.ko:/brd.ko")
for program in /usr/bin/staprun /usr/lib/systemtap/stapio /usr/sbin/blktrace; do
	with_libraries $program
	files+=(-f "$program:$program")
done
"$TESTS/boot.sh" -c 2 -n tracemem-systemtap "${files[@]}" "$1" "$HERE/systemtap.guest.sh"
plan

#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Usage: tracemem-owners.sh KERNEL PART...
# The class, size and owner of BPF's objects and perf's counters, and processes
# that do not let tracemem look.
#
# test: debian-6.12 owners+arenas+pods stuck
# test-all: debian-6.1 owners+pods
# test-all: newest owners+arenas
. "$(dirname "$0")/lib.sh"

kernel=$1
shift
"$TESTS/boot.sh" -c 2 -m 1024 -n tracemem-owners -f "$("$TESTS/tracemem/build.sh" amd64):/bin/tracemem" \
	-p "$TESTS/hold.c" -p "$HERE/crowd.c" -p "$HERE/bpf-agent.c" -p "$HERE/dead-server.c" \
	"$kernel" "$HERE/tracemem.guest.sh" "${@//+/ }"
plan

#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# The kernel's own tests of the tracefs code that the series touches.
# test: newest
# test: 6.12
# test-all: 6.1
. "$(dirname "$0")/../lib.sh"

tree=$("$VM/kernel.sh" "$1")/linux
"$TESTS/boot.sh" -c 2 -t 1200 -n ftracetest-basic -f "$tree/tools/testing/selftests/ftrace:/ftrace" \
	"$1" "$HERE/ftracetest.guest.sh" '^$' 00basic instances
plan

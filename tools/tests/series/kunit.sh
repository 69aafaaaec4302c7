#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# The KUnit tests of the series, with some CPUs absent, and where tracing never started.
# test: newest
# test: 6.12
# test-all: 7.2
# test-all: 6.1
# test-all: android
# test-all: i386
# any:
. "$(dirname "$0")/../lib.sh"

"$TESTS/boot.sh" -a 'kunit.enable=1 kunit.filter_glob=trace_memory* maxcpus=3' "$1" "$HERE/kunit.guest.sh"
"$TESTS/boot.sh" -c 1 -n disabled -a 'kunit.enable=1 kunit.filter_glob=trace_memory lockdown=confidentiality' \
	"$1" "$HERE/kunit-disabled.guest.sh"
plan

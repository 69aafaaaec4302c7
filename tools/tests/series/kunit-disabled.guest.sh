# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Lockdown has kept tracing, or only tracefs, from starting. An oops would fail the boot.
. /tests/series/kunit-lib.guest.sh

# Android 15 ignores the filter and runs the tests of the format too, which need no tracing.
sed -En '/Subtest: trace_memory$/,/ok [0-9]+ (- )?trace_memory( |$)/p' /tmp/log |
	grep -E '^(not )?ok [0-9]+ (- )?test_' >/tmp/results
check "the KUnit tests were started" test -s /tmp/results
same "those that did not stand aside" "$(grep -vc '^ok .*# SKIP' /tmp/results)" 0
plan

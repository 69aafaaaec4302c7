#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Lockdown has kept tracing from starting. An oops would fail the boot.
. /tests/lib.guest.sh

dmesg | sed 's/^\[[^]]*\] *//' | grep -E '^(not )?ok [0-9]+ (- )?test_' >/tmp/results
check "the KUnit tests were started" test -s /tmp/results
same "those that did not stand aside" "$(grep -vc '^ok .*# SKIP' /tmp/results)" 0
plan

#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# The series compiles without a warning where features are left out.
# test: newest no-snapshot no-smp no-function
# test: 6.12 no-snapshot no-smp no-function
# test-all: newest no-snapshot
# test-all: newest no-smp
# test-all: newest no-function
# test-all: 6.1 no-snapshot no-smp no-function
. "$(dirname "$0")/../lib.sh"
. "$VM/tree.sh"
. "$HERE/compile.sh"

left_out() {
	! sed -n 's/=n$/=y/p' "$VM/config/$1" | grep -v MPPARSE | grep -xFf - "$tree/obj/.config"
}

open_tree "$@"
check "it compiles" compile "$series" KCFLAGS=-Werror
check "with the statistics on" grep -qx CONFIG_TRACE_STATS=y "$tree/obj/.config"
for fragment in "${@:2}"; do
	check "and $fragment took effect" left_out "$fragment"
done
plan

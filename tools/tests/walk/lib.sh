# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034
# For the tests of the source "btf", which take the kernel as their first argument.
. "$(dirname "${BASH_SOURCE[0]}")/../lib.sh"

kernel=${1:?usage: ${0##*/} KERNEL [ARG]...}
shift
tracemem=$("$TESTS/tracemem/build.sh" "$(<"$("$VM/kernel.sh" "$kernel")/arch")")
files=(-f "$tracemem:/bin/tracemem" -p "$TESTS/hold.c")

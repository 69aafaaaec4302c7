#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Usage: boot.sh KERNEL "TEST [ARG]" [OPTION]...
# Run module-TEST.guest.sh in a guest that has /trace_stats.ko, not yet
# loaded. The options are those of ../boot.sh.
. "$(dirname "$0")/../lib.sh"

read -ra job <<<"$2"
module=$("$TESTS/module/build.sh" "$1")
exec "$TESTS/boot.sh" -f "$module:trace_stats.ko" -n "module-${2// /-}" \
	"${@:3}" "$1" "$HERE/module-${job[0]}.guest.sh" "${job[@]:1}"

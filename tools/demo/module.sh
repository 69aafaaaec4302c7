#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Usage: module.sh KERNEL
# Load the module into a guest whose tracing is already in use.
. "$(dirname "$0")/../tests/lib.sh"

module=$("$TESTS/module/build.sh" "$1")
say "booting $1"
"$TESTS/boot.sh" -r -c 8 -f "$module:trace_stats.ko" "$1" "$HERE/module.guest.sh"

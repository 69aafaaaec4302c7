#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Usage: demo.sh KERNEL
# Load the module into a guest whose tracing is already in use.
. "$(dirname "$0")/../tools/vm/lib.sh"

module=$("$VM/module.sh" "$1")
say "booting $1"
"$VM/boot.sh" -c 8 -f "$module:trace_stats.ko" "$1" "$VM/guest/module-demo.sh"

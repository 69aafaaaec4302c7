#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Usage: stock.sh KERNEL
# Run tracemem, and nothing else of ours, in a guest whose tracing is already in use.
. "$(dirname "$0")/../tests/lib.sh"

tracemem=$("$TESTS/tracemem/build.sh" "$(<"$("$VM/kernel.sh" "$1")/arch")")
say "booting $1"
"$TESTS/boot.sh" -r -c 8 -a lockdown=integrity -f "$tracemem:/bin/tracemem" "$1" "$HERE/stock.guest.sh"

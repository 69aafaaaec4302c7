#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Usage: demo.sh KERNEL
. "$(dirname "$0")/../tests/lib.sh"

arch=$(<"$("$VM/kernel.sh" "$1")/arch")
tracemem=$("$TESTS/tracemem/build.sh" "$arch")
say "booting $1"
exec "$TESTS/boot.sh" -r -c 8 -f "$tracemem:/bin/tracemem" "$1" "$HERE/demo.guest.sh"

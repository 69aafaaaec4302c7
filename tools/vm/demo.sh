#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Usage: demo.sh KERNEL
. "$(dirname "$0")/lib.sh"

arch=$(<"$("$VM/kernel.sh" "$1")/arch")
tracemem=$("$VM/tracemem.sh" "$arch")
say "booting $1"
exec "$VM/boot.sh" -c 8 -f "$tracemem:/bin/tracemem" "$1" "$VM/guest/demo.sh"

#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Usage: shell.sh KERNEL
# A prompt in a guest that has the files, and tracemem.
. "$(dirname "$0")/../tests/lib.sh"

arch=$(<"$("$VM/kernel.sh" "$1")/arch")
tracemem=$("$TESTS/tracemem/build.sh" "$arch")
mapfile -t module < <(module_options "$1")
exec "$TESTS/boot.sh" -r -i "${module[@]}" -f "$tracemem:/bin/tracemem" "$1" "$HERE/shell.guest.sh"

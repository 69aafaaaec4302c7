#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Usage: read.sh KERNEL
# What a read costs on 8 CPUs: on KERNEL, and through the module on a stock one.
. "$(dirname "$0")/../tests/lib.sh"

for kernel in "$1" debian-6.12; do
	mapfile -t module < <(module_options "$kernel")
	echo "Reading on $kernel${module:+ with the module}, 8 CPUs"
	"$TESTS/boot.sh" -r -c 8 -m 3072 -a trace_buf_size=8k -t 1800 "${module[@]}" -p "$TESTS/counts/during.c" \
		-p "$HERE/read_cost.c" "$kernel" "$HERE/read.guest.sh"
done

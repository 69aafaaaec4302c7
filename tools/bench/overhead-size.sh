#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Usage: overhead-size.sh KERNEL
# The bytes that the series adds to the objects of kernel/trace, without its
# KUnit tests. vmlinux would show the padding of its sections instead.
. "$(dirname "$0")/../tests/lib.sh"

kernel=${1:?usage: overhead-size.sh KERNEL}
"$LIB/deps.sh" hot-path
stock=$("$VM/kernel.sh" "$kernel-plain")
patched=$("$VM/kernel.sh" "$kernel")

# sizes DIR: size(1) of each built-in object.
sizes() {
	(cd "$1/build" && ar t kernel/trace/built-in.a | grep -v '_\(test\|kunit\)\.o$' | xargs size)
}

echo "Linux $kernel, $(<"$patched/arch"): bytes that the series adds"
awk 'BEGIN { row = "%-28s %7s %7s %7s\n"; printf row, "", "text", "data", "bss" }
	FNR == 1 { next }
	NR == FNR { text[$6] = $1; data[$6] = $2; bss[$6] = $3; before += $4; next }
	{ t = $1 - text[$6]; d = $2 - data[$6]; b = $3 - bss[$6]; sub(/.*\//, "", $6) }
	t || d || b { printf row, $6, t, d, b; all_t += t; all_d += d; all_b += b }
	END {
		printf row, "total", all_t, all_d, all_b
		printf "%.2f%% of kernel/trace\n", 100 * (all_t + all_d + all_b) / before
	}' <(sizes "$stock") <(sizes "$patched")

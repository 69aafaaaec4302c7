#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Usage: features.sh KERNEL
# Print "FEATURE yes" or "FEATURE no" for each row of the table "features". The
# release and the options are read from the configuration that was built.
. "$(dirname "$0")/lib.sh"

config=$("$VM/kernel.sh" "${1:?usage: features.sh KERNEL}")/config
release=$(sed -nE 's|^# Linux/\S+ ([0-9]+\.[0-9]+).* Kernel Configuration$|\1|p' "$config")
[[ $release ]] || die "$config does not name its release"

awk -v release="$release" '
	function rank(version, part) { split(version, part, "."); return part[1] * 1000 + part[2] }
	NR == FNR { if (sub(/=[ym]$/, "")) on[$0]; next }
	!/^#/ { print $1, (rank(release) >= rank($2) && ($3 == "-" || "CONFIG_" $3 in on) ? "yes" : "no") }
' "$config" "$VM/features"

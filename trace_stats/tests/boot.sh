#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Usage: boot.sh KERNEL "TEST [ARG]" [OPTION]...
# Run tools/vm/guest/module-TEST.sh in a guest that has /trace_stats.ko, not yet
# loaded, and the kernel's /config. The options are those of tools/vm/boot.sh.
. "$(dirname "$0")/../../tools/vm/lib.sh"

read -ra job <<<"$2"
module=$("$VM/module.sh" "$1")
kernel=$("$VM/kernel.sh" "$1")
exec "$VM/boot.sh" -f "$module:trace_stats.ko" -f "$kernel/config:config" -n "module-${2// /-}" \
	"${@:3}" "$1" "$VM/guest/module-${job[0]}.sh" "${job[@]:1}"

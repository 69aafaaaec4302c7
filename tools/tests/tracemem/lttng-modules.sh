#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Usage: lttng-modules.sh KERNEL
# Build LTTng's modules for one of Debian's kernels, and print their directory.
# The source is Debian 13's, as that of Debian 12 is older than Linux 6.12.
. "$(dirname "$0")/../lib.sh"

kernel=$("$VM/kernel.sh" "${1:?usage: lttng-modules.sh KERNEL}")
dir=$CACHE/tracemem/lttng-$(<"$kernel/built")

lock "lttng-$1"
if [[ ! -d $dir ]]; then
	scratch
	"$LIB/unpack.sh" trixie "$TMP" lttng-modules-dkms
	cd "$TMP"/usr/src/lttng-modules-*/src
	# The probes are most of the build, and buffers need only one to fill them.
	sed -i '/^obj-.* tests\/$/d' Kbuild
	sed -i '/^ccflags-y/q' probes/Kbuild
	echo obj-m += lttng-{probe-sched,probe-statedump,kprobes,kretprobes,uprobes}.o >>probes/Kbuild
	step "building LTTng's modules for $1" "$LOGS/lttng-$1.log" \
		make -C "$kernel/build" -j"$JOBS" M="$PWD" CONFIG_LTTNG=m KCFLAGS=-g0 \
		CONFIG_DEBUG_INFO_BTF_MODULES= modules
	mkdir -p "$dir.new"
	find . -name '*.ko' -exec cp -t "$dir.new" {} +
	mv "$dir.new" "$dir"
fi
echo "$dir"

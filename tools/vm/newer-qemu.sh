#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Usage: newer-qemu.sh ARG...
# Run Debian 13's qemu-system-x86_64 from the cache, with its own libraries.
. "$(dirname "$0")/lib.sh"

root=$CACHE/qemu-trixie
(
	lock qemu-trixie
	[[ ! -e $root/done ]] || exit 0
	rm -rf "$root"
	"$LIB/toolchain.sh" "$root" trixie qemu-system-x86
	touch "$root/done"
)
libraries=$root/usr/lib/x86_64-linux-gnu
QEMU_MODULE_DIR=$libraries/qemu exec "$libraries/ld-linux-x86-64.so.2" --library-path "$libraries" \
	"$root/usr/bin/qemu-system-x86_64" -L "$root/usr/share/qemu" -L "$root/usr/share/seabios" "$@"

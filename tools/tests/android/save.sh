#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Usage: save.sh KERNEL DIR
# Save in DIR/before and DIR/after what Android would read on a patched kernel with
# 8 CPUs, before and after it makes 24 instances. The folder saved/ is from "android".
. "$(dirname "$0")/../lib.sh"

(($# == 2)) || die "usage: save.sh KERNEL DIR"
config=$("$VM/kernel.sh" "$1")/config
scratch
sed -n 's/^  # //p' "$TOP/Documentation/android.rst" >"$TMP/manual"
"$TESTS/boot.sh" -c 8 -o "$2" -f "$TMP/manual:manual" "$1" "$HERE/save.guest.sh" \
	"$(grep -cx CONFIG_VMAP_STACK=y "$config")"

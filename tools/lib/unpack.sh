#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Usage: unpack.sh SUITE[:ARCH] DIR PACKAGE...
# Download Debian packages and unpack them into DIR, without installing them.
. "$(dirname "$0")/lib.sh"

suite=$1 dir=$(realpath -m "$2")
shift 2
scratch
cd "$TMP"
step "downloading $*" "$LOGS/download-$1.log" "$LIB/apt.sh" "$suite" apt-get download "$@"
mkdir -p "$dir"
for deb in *.deb; do
	dpkg-deb -x "$deb" "$dir"
done

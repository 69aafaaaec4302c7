#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Usage: upstream.sh SUITE DIR PACKAGE [TAR ARG]...
# Unpack into DIR the upstream source that Debian builds a package from.
. "$(dirname "$0")/lib.sh"

dir=$(realpath -m "$2")
scratch
cd "$TMP"
step "downloading the source of $3" "$LOGS/download-$3.log" \
	"$LIB/apt.sh" "$1" apt-get source --download-only --tar-only "$3"
mkdir -p "$dir"
tar -C "$dir" --strip-components=1 --no-same-owner --exclude='*/tests/expected' -xf ./*.orig.tar.?z "${@:4}"

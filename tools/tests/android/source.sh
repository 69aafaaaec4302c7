#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Usage: source.sh
# Print a cached directory with the files of Android 14's frameworks/base that the
# test compiles. They come from Debian 13, as Debian 12 has Android 10.
. "$(dirname "$0")/../../lib/lib.sh"

dir=$CACHE/source/android-framework-$(sha1sum <"$0" | cut -c -8)

lock source-android-framework
if [[ ! -d $dir ]]; then
	scratch
	mkdir -p "${dir%/*}"
	"$LIB/upstream.sh" trixie "$TMP/base" android-platform-frameworks-base \
		./core/java/com/android/internal/{util/MemInfoReader,os/ProcStatsUtil}.java
	mv "$TMP/base" "$dir"
fi
echo "$dir"

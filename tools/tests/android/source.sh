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
	mkdir -p "$TMP/base" "${dir%/*}"
	cd "$TMP"
	step "downloading Android's framework" "$LOGS/download-android.log" \
		"$LIB/apt.sh" trixie apt-get source --download-only --tar-only android-platform-frameworks-base
	tar -C base --no-same-owner -xf ./*_14*.orig.tar.xz \
		./core/java/com/android/internal/{util/MemInfoReader,os/ProcStatsUtil}.java
	mv base "$dir"
fi
echo "$dir"

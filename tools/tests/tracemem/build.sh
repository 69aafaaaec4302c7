#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Usage: build.sh ARCH
# Bring a static tracemem for guests up to date, and print its path.
. "$(dirname "$0")/lib.sh"

arch=${1:?usage: build.sh ARCH}
dir=$(build_dir "static-$arch")

"$LIB/deps.sh" tracemem-static "$arch"
libs=$("$TOP/tools/tracemem/scripts/static-libs.sh" "$arch")
lock "tracemem-$arch"
log=$LOGS/build-tracemem-$arch.log
make -C "$TOP/tools/tracemem" -j"$JOBS" O="$dir" STATIC=1 DEB_ARCH="$arch" STATIC_LIBS="$libs" \
	CFLAGS='-O2 -Werror' LDFLAGS=-s >"$log" 2>&1 || { cat "$log" >&2; die "building tracemem failed"; }

# A guest may be copying the last one just now.
if ! cmp -s "$dir/tracemem" "$dir/bin/tracemem"; then
	install -D "$dir/tracemem" "$dir/bin/new"
	mv "$dir/bin/new" "$dir/bin/tracemem"
fi
echo "$dir/bin/tracemem"

#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Usage: static-libs.sh ARCH [1.8]
# Print a directory with the headers, archives and pkg-config files that a
# static tracemem needs. They are Debian 12's, but for libsmartcols, of which
# Debian has no archive. With "1.8", libtracefs is built from Debian 13's source.
. "$(dirname "$0")/../../lib/lib.sh"

arch=${1:?usage: static-libs.sh ARCH [1.8]} newer=${2:-}
prefix=$(cross "$arch")
dir=$CACHE/tracemem/libs-$arch${newer:+-$newer}-$(sha1sum <"$0" | cut -c -8)
root=$dir.new

# fetch PACKAGE: unpack Debian 13's upstream source into $TMP/PACKAGE.
fetch() {
	mkdir "$TMP/$1"
	cd "$TMP/$1"
	step "downloading the source of $1" "$LOGS/download-$1.log" \
		"$LIB/apt.sh" trixie apt-get source --download-only "$1"
	tar --strip-components=1 --no-same-owner --exclude='*/tests/expected' -xf ./*.orig.tar.?z
}

smartcols() {
	./configure --host="${prefix%-}" --prefix=/usr --disable-all-programs --enable-libsmartcols \
		--disable-shared --disable-nls --disable-asciidoc --disable-poman \
		--disable-dependency-tracking --without-{python,systemd,udev,ncursesw,tinfo,readline} \
		CFLAGS=-O1 &&
		make -j"$JOBS" libsmartcols.la &&
		install -Dm 644 -t "$root/usr/lib" .libs/libsmartcols.a &&
		install -Dm 644 -t "$root/usr/include/libsmartcols" libsmartcols/src/libsmartcols.h &&
		printf '%s\n' 'Name: smartcols' 'Description: tables' 'Version: 2' \
			'Cflags: -I/usr/include/libsmartcols' 'Libs: -lsmartcols' >"$root/pc/smartcols.pc"
}

# trace_library NAME: replace Debian 12's headers and archive.
trace_library() {
	CFLAGS=-O0 make CC="${prefix}gcc" TEST_LIBTRACEEVENT=y LIBTRACEEVENT_LIBS= \
		LIBTRACEEVENT_INCLUDES="-I$root/usr/include/traceevent" "lib$1.a" &&
		find . -name "lib$1.a" -exec cp -t "$root/usr/lib" {} + &&
		find include -name '*.h' ! -name '*-local.h' -exec cp -t "$root/usr/include/$1" {} +
}

lock "tracemem-libs-$arch$newer"
if [[ ! -d $dir ]]; then
	"$LIB/deps.sh" tracemem-static "$arch" ${newer:+tracemem-test}
	scratch
	rm -rf "$root"
	if [[ $newer ]]; then
		older=$("$0" "$arch")
		cp -a "$older" "$root"
		for name in traceevent tracefs; do
			fetch "lib$name"
			step "building lib$name" "$LOGS/build-lib$name.log" trace_library "$name"
		done
	else
		"$LIB/unpack.sh" "bookworm:$arch" "$root" libjansson-dev libtraceevent-dev libtracefs-dev
		mkdir "$root/pc"
		mv "$root"/usr/lib/*/*.a "$root/usr/lib"
		mv "$root"/usr/lib/*/pkgconfig/*.pc "$root/pc"
		fetch util-linux
		step "building libsmartcols for $arch" "$LOGS/build-smartcols-$arch.log" smartcols
	fi
	mv "$root" "$dir"
fi
echo "$dir"

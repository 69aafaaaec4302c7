#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Usage: build.sh DIR
# Build the packages tracemem and trace-stats-dkms into DIR, and print their paths.
. "$(dirname "$0")/../../lib/lib.sh"

out=$(realpath -m "${1:?usage: build.sh DIR}")
here=$TOP/tools/tracemem/deb
version=$(<"$TOP/trace_stats/VERSION")
"$LIB/deps.sh" tracemem tracemem-deb
scratch
umask 022
mkdir -p "$out"

# pack NAME [DEPENDS]: make a package of the tree $TMP/NAME.
pack() {
	local root=$TMP/$1 file size
	install -Dm 644 "$here/copyright" "$root/usr/share/doc/$1/copyright"
	size=$(du -sk "$root" | cut -f1)
	mkdir "$root/DEBIAN"
	for file in "$here/$1".*; do
		sed -e '/^# SPDX/d' -e "s/@VERSION@/$version/; s/@DEPENDS@/${2:-}/; s/@SIZE@/$size/" \
			-e "s/@ARCH@/$(dpkg --print-architecture)/" "$file" >"$root/DEBIAN/${file##*.}"
		chmod --reference="$file" "$root/DEBIAN/${file##*.}"
	done
	(cd "$root" && find usr -type f -exec md5sum {} + >DEBIAN/md5sums)
	file=$out/$1_${version}_$(sed -n 's/^Architecture: //p' "$root/DEBIAN/control").deb
	dpkg-deb --root-owner-group --build "$root" "$file" >/dev/null
	echo "$file"
}

eval "$(DEB_BUILD_MAINT_OPTIONS=hardening=+all dpkg-buildflags --export=sh)"
step "building tracemem" "$LOGS/build-deb.log" make -C "$TOP/tools/tracemem" -j"$JOBS" install \
	O="$TMP/objects" PREFIX=/usr DESTDIR="$TMP/tracemem" STATIC=
strip "$TMP/tracemem/usr/bin/tracemem"
gzip -9n "$TMP/tracemem/usr/share/man/man8/tracemem.8"
# dpkg-shlibdeps wants to be in a source package.
install -D /dev/null "$TMP/debian/control"
depends=$(cd "$TMP" && dpkg-shlibdeps -O tracemem/usr/bin/tracemem 2>>"$LOGS/build-deb.log")
pack tracemem "${depends#shlibs:Depends=}"

make -sC "$TOP" dkms-source DESTDIR="$TMP/trace-stats-dkms" >/dev/null
pack trace-stats-dkms

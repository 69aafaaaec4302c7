#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Usage: rootfs.sh ARCH
# Print the path of a cpio archive with a guest's user space: busybox, and what
# ftracetest needs beyond it.
. "$(dirname "$0")/lib.sh"

arch=$1
out=$CACHE/rootfs/$arch-$(cat - "$0" <<<"$RELEASE" | sha1sum | cut -c -8).cpio

lock "rootfs-$arch"
if [[ ! -e $out ]]; then
	"$LIB/deps.sh" "$arch"
	scratch
	"$LIB/unpack.sh" "bookworm:$arch" "$TMP/debs" busybox coreutils dash gawk util-linux \
		libgmp10 libmpfr6 libreadline8 libsigsegv2 libsmartcols1 libtinfo6
	# Some tests bring this machine's programs along, so the C library is of its release.
	"$LIB/unpack.sh" "$RELEASE:$arch" "$TMP/debs" libc6
	mkdir -p "$TMP"/root/{bin,lib,usr,etc,dev,proc,sys,tmp,out} "${out%/*}"
	cd "$TMP/root"
	ln -s lib lib64
	ln -s ../bin usr/bin
	cp ../debs/bin/{busybox,dash} ../debs/usr/bin/{chrt,lscpu,nice} bin
	cp ../debs/usr/bin/gawk bin/awk
	ln -s dash bin/sh
	find ../debs/{,usr/}lib/*-linux-gnu -maxdepth 1 -regextype egrep -regex \
		'.*/(ld-linux[^.]*|lib(c|m|resolv|gmp|mpfr|readline|sigsegv|smartcols|tinfo))\.so\.[0-9]+' \
		-exec cp -L -t lib {} +
	printf '%s\n' root:x:0:0::/:/bin/sh user:x:1000:1000::/:/bin/sh >etc/passwd
	printf '%s\n' root:x:0: user:x:1000: >etc/group
	find . | cpio --quiet -o -H newc -R 0:0 >"$out.new"
	mv "$out.new" "$out"
fi
echo "$out"

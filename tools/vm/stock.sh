#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Usage: stock.sh 6.1|6.12
# Unpack Debian's kernel image and headers, without installing them, and print
# a directory like those of kernel.sh. Its root/ has the packages' files.
. "$(dirname "$0")/lib.sh"

case ${1:-} in
6.1) flavour=amd64 ;;
6.12) flavour=6.12-amd64 ;;
*) die "Debian 12 has the stock kernels 6.1 and 6.12, not '${1:-}'" ;;
esac
dir=$CACHE/kernels/debian-$1

# depends PACKAGE PATTERN: its dependencies whose names match.
depends() {
	"$LIB/apt.sh" bookworm apt-cache depends "$1" | awk -v p="$2" '$1 == "Depends:" && $2 ~ p { print $2 }'
}

lock "kernel-debian-$1"
if [[ ! -e $dir/built ]]; then
	"$LIB/deps.sh" kernel amd64
	image=$(depends "linux-image-$flavour" ^linux-image-)
	release=${image#linux-image-}
	mapfile -t common < <(depends "linux-headers-$release" '^linux-(headers|kbuild)-')
	rm -rf "$dir"
	"$LIB/unpack.sh" bookworm "$dir/root" "$image" "linux-headers-$release" "${common[@]}"
	cd "$dir"
	mkdir modules
	ln -s "root/boot/vmlinuz-$release" image
	ln -s "root/boot/config-$release" config
	ln -s "root/usr/src/linux-headers-$release" build
	# The headers name their common part by the path at which it is installed.
	sed -i "s| /usr/src/| $dir/root/usr/src/|" build/Makefile
	echo amd64 >arch
	echo ARCH=x86_64 >flags
	echo "$release" >built
fi
echo "$dir"

#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Usage: stock.sh 5.10|6.1|6.12|7.2|7.3
# Unpack Debian's kernel image and headers, without installing them, and print
# a directory like those of kernel.sh. Its root/ has the packages' files.
#
# The headers of another Debian release need that release's compiler and C
# library. Those are in toolchain/, which kbuild.sh enters.
. "$(dirname "$0")/lib.sh"

case ${1:-} in
5.10) suite=bullseye toolchain=(bullseye gcc-10 libssl1.1 libelf1) ;;
6.1 | 6.12) suite=bookworm toolchain=() ;;
7.2 | 7.3) suite=trixie-backports toolchain=(trixie gcc-14 libssl3t64 libelf1t64 libdw1t64 pahole) ;;
*) die "Debian has the stock kernels 5.10, 6.1, 6.12, 7.2 and 7.3, not '${1:-}'" ;;
esac
dir=$CACHE/kernels/debian-$1

# newest BASE: the release of the last kernel that has headers, such as 6.1.0-59-amd64.
newest() {
	"$LIB/apt.sh" "$suite" apt-cache pkgnames "linux-headers-$1." |
		sed -nE 's/^linux-headers-(.*[0-9]-amd64)$/\1/p' | sort -V | tail -n 1
}

# parts PACKAGE...: their dependencies that are parts of the same kernel.
parts() {
	"$LIB/apt.sh" "$suite" apt-cache depends "$@" |
		awk '$1 == "Depends:" && $2 ~ /^linux-(headers|kbuild|base|binary|modules)-/ { print $2 }' | sort -u
}

# unpack_toolchain SUITE PACKAGE...: with all that they depend on, and what Kbuild runs.
unpack_toolchain() {
	local packages
	packages=$("$LIB/apt.sh" "$1" apt-get install --simulate --no-install-recommends "${@:2}" \
		base-files bash coreutils dash diffutils findutils grep make mawk sed |
		awk '$1 == "Inst" { print $2 }')
	# shellcheck disable=SC2086
	"$LIB/unpack.sh" "$1" "$dir/toolchain" $packages
	ln -s mawk "$dir/toolchain/usr/bin/awk"
}

lock "kernel-debian-$1"
if [[ ! -e $dir/built ]]; then
	"$LIB/deps.sh" kernel amd64
	release=$(newest "$1")
	[[ $release ]] || die "$suite no longer has the headers of Linux $1"
	packages=(linux-{image,headers}-"$release")
	mapfile -t -O 2 packages < <(parts "${packages[@]}")
	rm -rf "$dir"
	"$LIB/unpack.sh" "$suite" "$dir/root" "${packages[@]}"
	((${#toolchain[@]} == 0)) || unpack_toolchain "${toolchain[@]}"
	cd "$dir"
	mkdir modules
	# The RAM disk, which our own kernels have built in
	xz -dcf "$(find root -name 'brd.ko*')" >modules/brd.ko
	ln -s "$(find root -type f -name 'vmlinuz*')" image
	ln -s "root/usr/src/linux-headers-$release" build
	ln -s build/.config config
	# The headers name their common part by the path at which it is installed.
	sed -Ei "s|([ =])/usr/src/|\1$dir/root/usr/src/|" build/Makefile
	echo amd64 >arch
	echo ARCH=x86_64 >flags
	echo "$release" >built
fi
echo "$dir"

#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Install, upgrade and purge the packages in a new Debian root, then boot what
# was installed. The root is of this machine's release, as the packages are built for that.
# The commands are taken from the README and the manual.
# test-all:
. "$(dirname "$0")/../lib.sh"

RELEASED=f91e00c

"$LIB/deps.sh" deb-test
kernel=debian-6.12
[[ ${DEBIAN:?this takes Debian 12 or 13} != bookworm ]] || kernel=debian-6.1
release=$(<"$("$VM/kernel.sh" $kernel)/built")
scratch
chmod 755 "$TMP"
cd "$TMP"
mkdir -p work/old released
mkdir -m 777 out

sed -n '/^    make deb$/,/^$/s/^    \(sudo \)\?//p' "$TOP/README.md" >work/readme
check "the README has at most five commands" test "$(wc -l <work/readme)" -le 5
sed -n '/^  sudo apt install .*dkms/,/^$/s/^  sudo //p' "$TOP/Documentation/fleet.rst" >work/module
make -sC "$TOP" deb OUT="$TMP/work/build"
if git -C "$TOP" archive $RELEASED | tar -C released -x; then
	make -sC released deb OUT="$TMP/work/old"
fi
cp "$LIB/tap.sh" "$HERE/deb-install.chroot.sh" work

"$LIB/apt.sh" "$DEBIAN" apt-cache stats >/dev/null
# shellcheck disable=SC2016
step "installing the packages in a new root" "$LOGS/deb-install.log" \
	mmdebstrap --variant=apt --format=null --include=systemd-sysv,tiny-initramfs,curl \
	--customize-hook='copy-in work /' \
	--customize-hook='chroot "$1" sh /work/deb-install.chroot.sh '"$release $(<"$TOP/trace_stats/VERSION")" \
	--customize-hook='sync-out /out out' "$DEBIAN" /dev/null - \
	< <(grep '^deb ' "$CACHE/apt/$DEBIAN-amd64/sources.list")
check "the checks in that root ran to their end" ends_with_plan out/results deb-install.chroot.sh
cat out/results

"$TESTS/boot.sh" -c 2 -t 1200 -a rdinit=/systemd-init -f "$HERE/systemd-init:systemd-init" \
	-f out/root.tar:root.tar -f work/readme:readme -f work/module:module \
	-p "$TESTS/hold.c" $kernel "$HERE/fleet.guest.sh"
plan

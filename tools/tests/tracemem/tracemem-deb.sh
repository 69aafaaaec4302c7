#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Install the packages of "make deb" in a fresh Debian root, where DKMS builds
# the module. Then run what they installed in a guest.
# test-all: debian-6.1
. "$(dirname "$0")/lib.sh"

"$LIB/deps.sh" tracemem-chroot
release=$(<"$("$VM/kernel.sh" "$1")/built")
scratch
chmod 755 "$TMP"
cd "$TMP"
make -sC "$TOP" deb OUT="$TMP/debs"
mkdir -m 777 out

# Nothing but what the packages say they need, and the kernel's headers.
needed=$(for deb in debs/*.deb; do dpkg-deb -f "$deb" Depends; done | sed 's/([^)]*)//g' | tr , ' ' | xargs)
cat >debs/try.sh <<-EOF
	mkdir /out
	dpkg -i /debs/*.deb
	dkms status >/out/installed
	cp /usr/bin/tracemem /lib/modules/$release/updates/dkms/trace_stats.ko /out
	tracemem --version >/out/version
	dpkg --purge tracemem trace-stats-dkms
	find /usr /var/lib/dkms -name '*trace[-_]stats*' -o -name 'tracemem*' >/out/left
EOF
"$LIB/apt.sh" bookworm apt-cache stats >/dev/null
# shellcheck disable=SC2016
step "installing the packages in a new root" "$LOGS/tracemem-deb.log" \
	mmdebstrap --variant=apt --format=null --include="$needed linux-headers-$release" \
	--customize-hook='copy-in debs /' --customize-hook='chroot "$1" sh -e /debs/try.sh' \
	--customize-hook='sync-out /out out' bookworm /dev/null - \
	< <(grep '^deb ' "$CACHE/apt/bookworm-amd64/sources.list")

check "DKMS has installed the module" grep -q "^trace_stats/.*$release.*: installed" out/installed
check "the command runs with the packages that it depends on" grep -q '^tracemem [0-9]' out/version
check "purging leaves nothing" absent . out/left

files=(-f out/trace_stats.ko:/trace_stats.ko)
with_libraries out/tracemem
cat >job.sh <<-'EOF'
	. /tests/tracemem/lib.guest.sh
	load_module
	same "the two packages together" "$(tracemem --json | field source) $(held)" "module $(key total)"
	plan
EOF
"$TESTS/boot.sh" -c 1 -m 512 -n tracemem-deb "${files[@]}" "$1" job.sh
plan

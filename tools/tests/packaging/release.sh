#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Usage: release.sh ARCH
# What "make dist" builds. The files for amd64 also run in a guest.
# test: amd64
# test-all: arm64
. "$(dirname "$0")/../tracemem/lib.sh"

arch=${1:?usage: release.sh ARCH}
version=$(<"$TOP/trace_stats/VERSION")
name=tracemem-$version-linux-$arch
cpu=$(cross "$arch" | cut -d- -f1)
"$LIB/deps.sh" dist dist-test
scratch
cd "$TMP"

make -sC "$TOP" dist DEB_ARCH="$arch" OUT="$TMP/a b" >/dev/null
mv 'a b' out
package=$TMP/out/tracemem-$version-1.$cpu.rpm
same "the checksums" "$(cd out && sha256sum -c SHA256SUMS | LC_ALL=C sort | xargs)" \
	"${package##*/}: OK $name.oci.tar: OK $name.tar.gz: OK"

# Another path has other objects.
mkdir elsewhere
tar -C "$TOP" -c --exclude=build Makefile LICENSE kernel trace_stats tools | tar -C elsewhere -xm
(umask 077 && TZ=Asia/Tokyo make -sC elsewhere dist DEB_ARCH="$arch" >/dev/null)
rm -r "$(TOP=$TMP/elsewhere build_dir "dist-$arch")"
check "a build elsewhere gives the same files" cmp {out,elsewhere/build}/SHA256SUMS

FILES="bin/tracemem lib/systemd/system/tracemem-metrics.service lib/systemd/system/tracemem-metrics.timer \
libexec/tracemem/write-metrics.sh share/bash-completion/completions/tracemem share/doc/tracemem/LICENSE \
share/man/man8/tracemem.8 share/tracemem/alerts.yml share/tracemem/dashboard.json"

files_in() { find "$1" -type f -printf '%P\n' | LC_ALL=C sort | xargs; }

# commands DIR: the paths of ours that the service runs from there.
commands() { cat "$1"/lib/systemd/system/*.service "$1"/libexec/tracemem/* | grep -oP '/usr/[\w/.-]+' | xargs; }

tar -xf "out/$name.tar.gz"
same "the tarball" "$(files_in "$name")" "$FILES"
same "its units" "$(commands "$name")" '/usr/local/libexec/tracemem/write-metrics.sh /usr/local/bin/tracemem'
same "its program" "$("qemu-$cpu" "$name/bin/tracemem" --version)" "tracemem $version"

in_root() { unshare -r rpm --root "$TMP/root" --ignorearch "$@"; }

mkdir -p old root/{srv,var/lib/tracemem}
check "the RPM installs" in_root -i "$package"
same "its files" "$(files_in root/usr)" "$FILES"
same "its units" "$(commands root/usr)" '/usr/libexec/tracemem/write-metrics.sh /usr/bin/tracemem'
check "its program is the tarball's" cmp root/usr/bin/tracemem "$name/bin/tracemem"
cp -r root/usr old
rpmbuild -bb --quiet --target "$cpu-linux" --dbpath "$TMP/rpm/db" --define "_topdir $TMP/rpm" \
	--define 'tracemem_version 0.0.1' --define "staged $TMP/old" "$TOP/tools/packaging/tracemem.spec" >/dev/null
in_root -U --oldpackage rpm/RPMS/*.rpm
echo /srv >root/var/lib/tracemem/directories
touch root/srv/{tracemem,other}.prom
check "it upgrades" in_root -U "$package"
same "and keeps the metrics" "$(unshare -r rpm --root "$TMP/root" -qa) $(files_in root/srv)" \
	"tracemem-$version-1.$cpu other.prom tracemem.prom"
check "it can be removed" unshare -r rpm --root "$TMP/root" -e tracemem
same "which leaves nothing of ours" "[$(find root -name '*tracemem*')] $(files_in root/srv)" '[] other.prom'

mkdir image bundle
tar -C image -xf "out/$name.oci.tar"
umoci raw unpack --rootless --image "image:$version" bundle/rootfs
same "the image" "$(files_in bundle/rootfs)" usr/bin/tracemem
check "its program is the tarball's" cmp bundle/rootfs/usr/bin/tracemem "$name/bin/tracemem"

if [[ $arch == amd64 ]]; then
	manual=$(sed -n '/^In a container/,/^Changing it/p' "$TOP/Documentation/tracemem.rst")
	umoci raw runtime-config --image "image:$version" --rootfs bundle/rootfs default.json
	# shellcheck disable=SC2016
	configure() {
		jq --arg capabilities "$1" --arg mounts "$2" --arg to "$3" '
			.root = {path: "rootfs", readonly: true} | .process.terminal = false
			| .process.args += ["objects", "-rnk", "-o", "SIZE,KIND,NAME,OWNER"]
			| .process.capabilities = ($capabilities / " " | {bounding: ., effective: ., permitted: .})
			| .linux.namespaces |= map(select(.type | IN("pid", "cgroup") | not)) | del(.linux.resources)
			| .mounts += ($mounts / " " | map({source: ., destination: ($to + .), options: ["rbind", "ro"]}))
			' default.json
	}
	capabilities=$(grep -oP 'CAP_\w+' <<<"$manual" | xargs)
	# shellcheck disable=SC2016
	configure "$capabilities" "$(grep -oP '^``\K/sys[\w/]+' <<<"$manual" | xargs)" '' >bundle/listed.json
	configure "$capabilities" / /host >bundle/node.json
	files=(-f bundle:/bundle -f "out/$name.tar.gz:/tracemem.tar.gz" -p "$TESTS/hold.c" -p "$TESTS/tracemem/bpf-agent.c")
	with_libraries /usr/bin/crun
	"$TESTS/boot.sh" -c 2 -m 1024 "${files[@]}" debian-6.12 "$HERE/release.guest.sh"
fi
plan

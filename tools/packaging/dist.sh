#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Usage: dist.sh DIR ARCH...
# Build a static tracemem for each architecture, and pack it into DIR as a tarball,
# an RPM and an OCI image, with their checksums. Print the paths.
. "$(dirname "$0")/../lib/lib.sh"

out=$(realpath -m "${1:?usage: dist.sh DIR ARCH...}")
shift
version=$(<"$TOP/trace_stats/VERSION")
"$LIB/deps.sh" dist
scratch
umask 022
cd "$TMP"
mkdir release

# The date of the release, which a tree without git has too
: "${SOURCE_DATE_EPOCH:=$(date +%s -d "$(sed -n '/^ -- /{s/.*>  //p;q}' "$TOP/tools/packaging/debian/changelog")")}"
export SOURCE_DATE_EPOCH

# pack TAR-ARG...: an archive that says nothing of who made it, or when.
pack() {
	tar -c --format=ustar --sort=name --mtime="@$SOURCE_DATE_EPOCH" --owner=0 --group=0 --numeric-owner \
		--mode=u+w,go=rX "$@"
}

# stage DIR PREFIX: install into DIR, with none of the caller's variables.
stage() {
	env -i PATH="$PATH" TRACE_STATS_CACHE="$CACHE" make -C "$TOP/tools/tracemem" -j"$JOBS" install \
		O="$(build_dir "dist-$arch")" STATIC=1 DEB_ARCH="$arch" \
		STATIC_LIBS="$libs" CFLAGS=-O2 LDFLAGS=-s DESTDIR="$TMP/$1" PREFIX="$2" &&
		install -Dm 644 -t "$1$2/share/doc/tracemem" "$TOP/LICENSE"
}

# Without directories, so that unpacking it leaves the modes of those in /usr/local alone.
tarball() {
	stage "$arch/local" /usr/local && mv "$arch/local/usr/local" "$name" &&
		find "$name" -type f | LC_ALL=C sort | pack -T - | gzip -9n >"release/$name.tar.gz"
}

rpm_package() {
	local cpu
	cpu=$(cross "$arch")
	rpmbuild -bb --target "${cpu%%-*}-linux" --dbpath "$TMP/rpm/db" --define "_topdir $TMP/rpm" \
		--define "_rpmdir $TMP/release" --define "tracemem_version $version" \
		--define "staged $TMP/$arch/root" "$TOP/tools/packaging/tracemem.spec"
}

image() {
	local image=$arch/image:$version created
	created=$(date -u +%FT%TZ -d "@$SOURCE_DATE_EPOCH")
	pack -f "$arch/layer.tar" -C "$arch/root" --no-recursion usr usr/bin usr/bin/tracemem &&
		umoci init --layout "$arch/image" &&
		umoci new --image "$image" &&
		umoci raw add-layer --image "$image" --history.created "$created" "$arch/layer.tar" &&
		umoci config --image "$image" --no-history --created "$created" --os linux --architecture "$arch" \
			--config.entrypoint /usr/bin/tracemem --config.env PATH=/usr/bin &&
		umoci gc --layout "$arch/image" &&
		pack -f "release/$name.oci.tar" -C "$arch/image" oci-layout index.json blobs
}

lock tracemem-dist
for arch; do
	[[ $arch == amd64 || $arch == arm64 ]] || die "a release is for amd64 or arm64, not for $arch"
	name=tracemem-$version-linux-$arch log=$LOGS/build-dist.log
	libs=$("$TOP/tools/tracemem/scripts/static-libs.sh" "$arch")
	"$LIB/deps.sh" tracemem-static "cc-$arch"
	step "building tracemem for $arch" "$log" stage "$arch/root" /usr
	for format in tarball rpm_package image; do
		step "packing its ${format/_/ }" "$log" $format
	done
done

cd release
sha256sum tracemem* >SHA256SUMS
mkdir -p "$out"
cp -- * "$out"
for file in *; do echo "$out/$file"; done

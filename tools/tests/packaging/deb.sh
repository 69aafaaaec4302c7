#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# What "make deb" builds, without installing it.
# test:
. "$(dirname "$0")/../lib.sh"

"$LIB/deps.sh" deb-test
version=$(<"$TOP/trace_stats/VERSION")
scratch
cd "$TMP"

make -sC "$TOP" deb OUT="$TMP/debs" >printed
same "the packages" "$(xargs -n 1 basename <printed | xargs)" \
	"tracemem_${version}_$(dpkg --print-architecture).deb trace-stats-dkms_${version}_all.deb"
check "lintian has no error or warning, on them or on their source" \
	lintian --allow-root --fail-on error,warning debs/*.changes
check "that source is in what it saw" grep -q " trace-stats_$version.dsc$" debs/*.changes

for deb in debs/*.deb; do dpkg-deb -x "$deb" root; done
"$LIB/unpack.sh" bookworm prometheus prometheus
promtool=prometheus/usr/bin/promtool
cp root/usr/share/tracemem/alerts.yml "$HERE/alerts-test.yml" .
check "promtool accepts the rules" $promtool check rules alerts.yml
check "each alert fires when it should, and only then" $promtool test rules alerts-test.yml

for capture in "$TOP"/tools/tracemem/tests/captures/*.tar.gz; do
	name=$(basename "$capture" .tar.gz)
	mkdir "$name"
	tar -C "$name" -xf "$capture"
	root/usr/bin/tracemem --sysroot "$(dirname "$(find "$name" -type d -name proc -print -quit)")" \
		--prometheus >tracemem.prom
	check "$name has metrics" grep -q '^tracemem_held_bytes [1-9]' tracemem.prom
	check "promtool accepts them" $promtool check metrics <tracemem.prom
done
plan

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

# dead_links DIR: the pages that those in DIR name, and that are not there.
dead_links() {
	local page link
	while IFS=: read -r page link; do
		[[ -e ${page%/*}/$link ]] || echo "$page: $link"
	done < <(grep -roP --include='*.rst' '(<|``?)\K[a-zA-Z/-]+\.(rst|md)\b|\bREADME\b' "$1")
}

for package in tracemem trace-stats-dkms; do
	dpkg-deb -x debs/"$package"_*.deb $package
	check "$package has the manual" test -s $package/usr/share/doc/$package/fleet.rst
	same "and every page that it points to" "[$(dead_links $package/usr/share/doc/$package)]" "[]"
done

# shellcheck disable=SC2013,SC2046
for path in $(grep -ohE '/usr/(share|libexec|bin)/tracemem[a-z./-]*' "$TOP/Documentation/fleet.rst" \
	$(find tracemem -name '*.service') tracemem/usr/libexec/tracemem/* | sort -u); do
	check "tracemem has $path" test -e "tracemem$path"
done
check "and the collector's directory" test -d tracemem/var/lib/prometheus/node-exporter
check "it brings in no module" absent 'dkms|headers' <(dpkg-deb -f debs/tracemem_*.deb Depends Recommends)

# DPKG_ROOT keeps the script away from this machine's files and units.
dpkg-deb -e debs/tracemem_*.deb control
mkdir -p root/var/lib/{tracemem,prometheus/node-exporter} 'root/srv/a b'
printf '%s\n' '/srv/a b' /srv/gone >root/var/lib/tracemem/directories
touch root/var/lib/prometheus/node-exporter/tracemem.prom 'root/srv/a b'/{tracemem,other}.prom
check "the script that runs before an upgrade" env DPKG_ROOT="$TMP/root" control/prerm upgrade
same "keeps all files" "$(find root -type f | wc -l)" 4
check "and before removal" env DPKG_ROOT="$TMP/root" control/prerm remove
same "leaves only the metrics of others" "$(find root -type f)" 'root/srv/a b/other.prom'

recipe() { sed -n '/^ *make deb$/,/^$/s/^ *//p' "$1"; }
same "the manual's recipe is the README's" "$(recipe "$TOP/Documentation/fleet.rst")" "$(recipe "$TOP/README.md")"
plan

# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Usage: deb-install.chroot.sh RELEASE VERSION
# The part of deb-install.sh that runs in the new root. It leaves its results in
# /out, with an archive of the root as it was with everything installed.
# shellcheck source=tools/lib/tap.sh
. /work/tap.sh

release=$1 version=$2
mkdir /out
cd /work || exit
exec >/out/results

# Its output goes to /tmp/apt, and to the log.
apt() {
	apt-get -y -o Dpkg::Use-Pty=0 --no-install-recommends "$@" >/tmp/apt 2>&1
	set -- $?
	cat /tmp/apt >&2
	return "$1"
}

installed() {
	dkms status | sed 's/, x86_64//' | xargs
}

remains() {
	find /etc /usr /var -name '*trace[-_]stats*' -o -name 'tracemem*'
}

# The root's kernel is not the one that runs, and DKMS would take only the newest.
mkdir -p /etc/dkms/framework.conf.d
echo autoinstall_all_kernels=y >/etc/dkms/framework.conf.d/all.conf

check "tracemem installs alone" apt install ./build/tracemem_*.deb
check "with the collector's directory" test -d /var/lib/prometheus/node-exporter
check "the README's apt command" eval "$(grep '^apt ' readme)"
same "brings no DKMS, headers or compiler" "[$(dpkg-query -W | grep -E '^(dkms|linux-headers|gcc\s)')]" "[]"
same "Prometheus still gets its home, which tracemem made" "$(stat -c %U /var/lib/prometheus)" prometheus
check "tracemem can be purged" apt purge tracemem

if [ -n "$(ls old)" ]; then
	check "the released packages install" apt install ./old/*.deb "linux-headers-$release"
	same "their module" "$(installed)" "trace_stats/0.2.0, $release: installed"
else
	skip "upgrading from the released packages" "this checkout lacks their commit"
fi

check "the README's apt command upgrades" eval "$(grep '^apt ' readme)"
check "and so does the manual's for the module" eval "$(grep '^apt ' module)"
same "only the new module is installed" "$(installed)" "trace_stats/$version, $release: installed"
same "and only its sources" "$(echo /usr/src/trace_stats*)" "/usr/src/trace_stats-$version"
same "the command" "$(tracemem --version)" "tracemem $version"
same "the units are off" "$(systemctl is-enabled trace-stats.service tracemem-metrics.timer | xargs)" \
	"disabled disabled"

# mmdebstrap's policy-rc.d would keep the packages' scripts from stopping any unit.
tar -C / -cf /out/root.tar --one-file-system --exclude=./usr/sbin/policy-rc.d \
	--exclude=./out --exclude=./work --exclude="./usr/src/linux-*" \
	--exclude=./usr/lib/gcc --exclude=./usr/include --exclude=./usr/share/doc --exclude=./usr/share/locale \
	--exclude=./var/cache/apt --exclude=./var/lib/apt --exclude='./usr/bin/x86_64-linux-gnu-*' .

# Another flavour of that kernel, with a header missing
unfit=${release%-amd64}-cloud-amd64
echo "path-exclude /usr/src/linux-headers-$unfit/include/generated/bounds.h" >/etc/dpkg/dpkg.cfg.d/unfit
check "a kernel that the module cannot be built for installs" \
	apt install "linux-headers-$unfit" "linux-image-$unfit"
check "with a message" grep -q "^trace_stats: skipping Linux $unfit, for which it cannot be built" /tmp/apt
check "whose log has the cause" grep -q bounds.h "$(sed -n 's/^trace_stats: skipping.*; see //p' /tmp/apt | head -n 1)"
same "the other kernel keeps its module" "$(installed)" "trace_stats/$version, $release: installed"

systemctl enable trace-stats.service tracemem-metrics.timer >&2
touch /var/lib/prometheus/node-exporter/tracemem.prom
check "purging" apt purge tracemem trace-stats-dkms
same "leaves nothing" "[$(remains)]" "[]"

check "a new installation, beside that kernel" apt install ./build/*.deb
check "skips it with a message" grep -q "^trace_stats: skipping Linux $unfit" /tmp/apt
same "and builds for the other" "$(installed)" "trace_stats/$version, $release: installed"
same "no package is left half installed" "[$(dpkg --audit)]" "[]"
plan

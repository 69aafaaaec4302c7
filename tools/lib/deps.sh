#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Usage: deps.sh GROUP...
# Install what is missing of the Debian packages listed in packages/GROUP.
. "$(dirname "$0")/lib.sh"

mapfile -t wanted < <(cd "$LIB/packages" && sed 's/#.*//' "$@" | xargs -n 1 | sort -u)
((${#wanted[@]})) || die "no packages are listed for: $*"

if [[ ! $DEBIAN ]]; then
	say "This is not Debian 12 or 13. These are Debian's names for the packages needed:"
	say "  ${wanted[*]}"
	[[ ${SKIP_DEPS:-} ]] || die "run this in a Debian container, as Documentation/testing.rst shows;" \
		"or install their equivalents, and run again with SKIP_DEPS=1"
	exit 0
fi

missing() {
	comm -23 <(printf '%s\n' "${wanted[@]}") \
		<(dpkg-query -W -f '${db:Status-Status} ${Package}\n' | sed -n 's/^installed //p' | sort -u)
}

# Our own downloads find the mirror in apt's lists, which images often lack.
ready() {
	[[ -z $(missing) ]] && compgen -G '/var/lib/apt/lists/*Release' >/dev/null
}

! ready || exit 0
lock apt
! ready || exit 0
mapfile -t todo < <(missing)

root=(env DEBIAN_FRONTEND=noninteractive)
if ((EUID)); then
	say "sudo is needed to update the package lists${todo:+ and install: ${todo[*]}}"
	sudo -v || die "install those packages as root, then run again"
	root=(sudo "${root[@]}")
fi
[[ -z $(dpkg --audit) ]] ||
	step "finishing an interrupted installation" "$LOGS/apt.log" "${root[@]}" dpkg --configure -a
step "updating the package lists" "$LOGS/apt.log" "${root[@]}" apt-get update
((${#todo[@]})) || exit 0
say "missing packages: ${todo[*]}"
step "installing them" "$LOGS/apt.log" "${root[@]}" \
	apt-get install -y --no-install-recommends -o DPkg::Lock::Timeout=600 "${todo[@]}"

#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Usage: apt.sh SUITE[:ARCH] apt-get|apt-cache ARG...
# Run apt on one Debian suite, with lists of our own and the system's mirror.
# For downloads only: the system's sources and packages are left alone.
. "$(dirname "$0")/lib.sh"

suite=${1%:*} arch=amd64 tool=$2
[[ $1 != *:* ]] || arch=${1#*:}
shift 2
dir=$CACHE/apt/$suite-$arch
options=(-o "Dir::Etc::SourceList=$dir/sources.list" -o Dir::Etc::SourceParts=-
	-o "Dir::State::Lists=$dir/lists" -o Dir::State::status=/dev/null -o "Dir::Cache=$dir"
	-o "APT::Architecture=$arch" -o "APT::Architectures=$arch" -o Acquire::Languages=none
	-o Acquire::Retries=3 -o "APT::Sandbox::User=$(id -un)")

# source_line LABEL SUITE: nothing if the system has no mirror with that label.
source_line() {
	local uri key=/usr/share/keyrings/debian-archive-keyring.gpg
	# shellcheck disable=SC2016
	uri=$(apt-get indextargets --format '$(REPO_URI)' "Label: $1" | sed -n 1p)
	[[ -z $uri ]] || printf '%s [signed-by=%s] %s %s main\n' \
		deb "$key" "$uri" "$2" deb-src "$key" "$uri" "$2"
}

# A suite that has left the mirror is one without packages.
update() {
	! LC_ALL=C apt-get "${options[@]}" update --error-on=any || return 0
	grep -qE " $suite Release' (does not have|no longer has) a Release file" "$dir/update.log" &&
		: >"$dir/sources.list"
}

lock "apt-$suite-$arch"
# Mirrors drop superseded files, so old lists name downloads that are gone.
if [[ -z $(find "$dir/updated" -mmin -360 2>/dev/null) ]]; then
	mkdir -p "$dir/lists/partial" "$dir/archives/partial"
	source_line Debian "$suite" >"$dir/sources.list" || true
	[[ -s $dir/sources.list ]] ||
		die "this machine's apt has no Debian mirror; use a Debian container, as Documentation/testing.rst shows"
	[[ $suite != "$RELEASE" ]] || source_line Debian-Security "$suite-security" >>"$dir/sources.list"
	step "reading Debian's index of $suite ($arch)" "$dir/update.log" update
	touch "$dir/updated"
fi
"$tool" "${options[@]}" "$@"

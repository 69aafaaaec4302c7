#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Every situation in cases/, each in a fresh guest; on an unpatched kernel,
# through the module. A case has these lines:
#
#   # cpus: N               default 4
#   # append: ARGS          kernel arguments
#   # kb: BUFFERS SNAPSHOT  the right values on x86-64
#   # kb-6.1: ...           where 6.1 differs; "none" if it lacks the feature
#
# test: 7.3
# test: 6.12
# test: debian-6.12
# test-all: debian-6.1
# test-all: 6.1
# test-all: 7.3-btf-plain
. "$(dirname "$0")/../lib.sh"

kernel=$1
mapfile -t module < <(module_options "$kernel")
for file in "$TESTS"/cases/*.sh; do
	name=$(basename "$file" .sh) cpus=$(header "$file" cpus) kb=''
	[[ $kernel != *6.1 ]] || kb=$(header "$file" kb-6.1)
	[[ $kb != none ]] || continue
	# shellcheck disable=SC2086
	"$TESTS/boot.sh" -n "case-$name" -c "${cpus:-4}" -a "$(header "$file" append)" "${module[@]}" \
		"$kernel" "$HERE/case.guest.sh" "$name" ${kb:-$(header "$file" kb)} ||
		fail "$name: status $?"
done
plan

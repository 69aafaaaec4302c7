#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Every situation in cases/, each in a fresh guest; on an unpatched kernel,
# through the module. A case has these lines:
#
#   # kb: BUFFERS SNAPSHOT          the right values on x86-64
#   # kb without FEATURE: B S       those of a kernel that lacks it
#
# and those that boot_case() reads.
#
# test: newest
# test: 6.12
# test: debian-6.12
# test-all: debian-6.1
# test-all: debian-5.10
# test-all: debian-7.2
# test-all: debian-newest
# test-all: 6.1
# test-all: newest-plain
. "$(dirname "$0")/../lib.sh"

kernel=$1
mapfile -t module < <(module_options "$kernel")
for file in "$TESTS"/cases/*.sh; do
	kb=$(header "$file" kb)
	read -r feature other < <(sed -nE 's/^# kb without (.*):/\1/p' "$file") || true
	[[ -z $feature ]] || has "$kernel" "$feature" || kb=$other
	# shellcheck disable=SC2086
	boot_case "$file" "${module[@]}" "$kernel" "$HERE/case.guest.sh" "$(basename "$file" .sh)" $kb
done
plan

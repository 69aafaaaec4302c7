#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# The remote of arm64's hypervisor is counted to the page, with its descriptors.
# test-all: hypervisor
. "$(dirname "$0")/../lib.sh"

! needs "$1" "the hypervisor's buffers" remotes ||
	"$TESTS/boot.sh" -H -c 3 -a kvm-arm.mode=nvhe "$1" "$HERE/hypervisor.guest.sh"
plan

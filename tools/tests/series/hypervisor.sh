#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# The remote of arm64's hypervisor is counted to the page, with its descriptors.
# By hand, with KSRC=, it also takes a kernel of Android that has KVM.
# test-all: hypervisor
. "$(dirname "$0")/../lib.sh"

if has "$1" remotes; then
	"$TESTS/boot.sh" -H -c 3 -a kvm-arm.mode=nvhe "$1" "$HERE/hypervisor.guest.sh"
elif [[ -e $("$VM/kernel.sh" "$1")/build/arch/arm64/kvm/hyp_trace.o ]]; then
	"$TESTS/boot.sh" -H -c 3 -a kvm-arm.mode=protected "$1" "$HERE/hypervisor-gki.guest.sh"
else
	skip "the hypervisor's buffers" "this kernel has none"
fi
plan

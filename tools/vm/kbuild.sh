#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Usage: kbuild.sh KERNEL ARG...
# Run make in the build directory of a kernel of kernel.sh, with the tools that
# built it. Any path in ARG must be inside the cache.
. "$(dirname "$0")/lib.sh"

kernel=$("$VM/kernel.sh" "${1:?usage: kbuild.sh KERNEL ARG...}")
enter=()
if [[ -d $kernel/toolchain ]]; then
	"$LIB/deps.sh" toolchain
	enter=(bwrap --bind "$kernel/toolchain" / --dev /dev --proc /proc --tmpfs /tmp
		--bind "$CACHE" "$CACHE" --setenv PATH /usr/bin:/bin --unsetenv TMPDIR)
fi
# shellcheck disable=SC2046
exec "${enter[@]}" make -C "$kernel/build" -j "$JOBS" $(<"$kernel/flags") "${@:2}"

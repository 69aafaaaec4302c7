# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# For the scripts that test and measure tracemem.
. "$(dirname "${BASH_SOURCE[0]}")/../lib.sh"

# with_libraries PROGRAM: add to $files the options of boot.sh that put one of
# this machine's programs in a guest. Every guest has the C library already.
with_libraries() {
	local library
	files+=(-f "$1:/bin/${1##*/}")
	for library in $(ldd "$1" | awk '$2 == "=>" && $1 !~ /^libc\./ { print $3 }'); do
		files+=(-f "$library:/lib/${library##*/}")
	done
}

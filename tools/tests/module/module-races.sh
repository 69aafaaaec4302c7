#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# The module under looping readers. The number is how often to load and unload.
# test: debian-6.12 40
# test-all: debian-6.12 200
# test-all: debian-6.1 200
# test-all: kasan-plain 20
# test-all: android-plain 200
. "$(dirname "$0")/../lib.sh"

"$HERE/boot.sh" "$1" "races $2" -c 2 -t 3000 -p "$HERE/module-cycle.c" \
	-p "$TESTS/hold.c" -p "$HERE/module-watch.c"
plan

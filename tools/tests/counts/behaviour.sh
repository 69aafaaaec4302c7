#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# CPUs that come and go, reads during changes, and who may read.
# test: newest
# test: 6.12
# test-all: 6.1
# test-all: debian-6.12
. "$(dirname "$0")/../lib.sh"

mapfile -t module < <(module_options "$1")
"$TESTS/boot.sh" "${module[@]}" -a 'maxcpus=2 trace_instance=early' "$1" "$HERE/cpus.guest.sh"
"$TESTS/boot.sh" "${module[@]}" -m 768 -p "$HERE/during.c" "$1" "$HERE/changes.guest.sh"
"$TESTS/boot.sh" "${module[@]}" -c 2 "$1" "$HERE/access.guest.sh"
plan

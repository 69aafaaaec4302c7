#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# The table of instances, at 1,000 of them.
# test: newest
# test: 6.12
. "$(dirname "$0")/../lib.sh"

"$TESTS/boot.sh" -c 2 -a trace_buf_size=1 -t 1200 "$1" "$HERE/instances.guest.sh"
plan

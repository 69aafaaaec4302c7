#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Usage: benchmarks.sh KERNEL NAME
# A benchmark of tools/bench runs to its end. Its figures are in the log.
#
# test-all: newest overhead
# test-all: newest overhead-size
# test-all: newest read
# test-all: newest read-scale
# test-all: newest tracemem
# test-all: debian-6.12 walk
. "$(dirname "$0")/../lib.sh"

export PAIRS=${PAIRS:-1}
check "make bench BENCH=$2" "$TOP/tools/bench/$2.sh" "$1"
plan

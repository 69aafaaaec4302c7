#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Usage: churn-stock.sh KERNEL
# The warning that churn.sh tolerates is the unpatched kernel's own. When this
# fails on a new release, stop tolerating it.
#
# test-all: newest-plain
# test-all: 6.12-plain
. "$(dirname "$0")/../lib.sh"

"$TESTS/boot.sh" -c 2 -m 256 -x update_max_tr_single "${1:?usage: churn-stock.sh KERNEL}" \
	"$HERE/churn-stock.guest.sh"
plan

# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Fifty instances of the default size.
# kb: 284096 2448
seq 50 | sed s,^,instances/p, | xargs mkdir

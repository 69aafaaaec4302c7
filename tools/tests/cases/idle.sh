# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# As booted.
# kb: 96 48
:

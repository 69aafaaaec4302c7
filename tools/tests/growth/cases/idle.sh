# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# As booted, total is all that tracing holds. Slab and VmallocUsed cannot tell that.
# needs: allocinfo
whole idle

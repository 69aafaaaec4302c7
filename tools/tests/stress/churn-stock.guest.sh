# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# The warning that the mix tolerates, in a few steps.

. /tests/lib.guest.sh

check "this kernel has neither the series nor the module" test ! -e "$STATS"
# The round trip grows the main buffer, but the snapshot gets the old size.
echo 20 >buffer_size_kb
echo 16 >buffer_subbuf_size_kb
echo 4 >buffer_subbuf_size_kb
echo 1 >per_cpu/cpu0/snapshot
same "warnings from update_max_tr_single()" "$(dmesg | grep -c 'WARNING: .* update_max_tr_single+')" 1
plan

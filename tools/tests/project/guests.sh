#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# A guest that goes wrong fails its run, and the message names the log.
# test: newest
. "$(dirname "$0")/../lib.sh"

kernel=$1 boot=$VM/boot.sh
scratch

# ends STATUS MESSAGE COMMANDS [OPTION]...
ends() {
	local status=0
	echo "$3" >"$TMP/script"
	"$boot" -c 1 -m 256 -n guests "${@:4}" "$kernel" "$TMP/script" >"$TMP/said" 2>&1 || status=$?
	((status == $1)) && grep -q "$2" "$TMP/said"
}

log="see $LOGS/guest-$kernel-guests.log"
check "output and status come back" ends 7 '^hello$' 'echo hello; exit 7'
check "a hang" ends 99 "hung.*$log" 'sleep 1000' -t 5
check "a panic" ends 99 "Kernel panic.*$log" : -a rdinit=/bin/lscpu
check "a warning" ends 99 "WARNING.*$log" 'echo "<4>WARNING: from a test" >/dev/kmsg'
check "a reboot" ends 99 "without a result.*$log" 'reboot -f'

boot=$TESTS/boot.sh
check "a test that stops after the plan of a part" ends 1 'ended without a plan' \
	'. /lib/tap.sh; sh -c ". /lib/tap.sh; pass part; plan"; exit 0; plan'
plan

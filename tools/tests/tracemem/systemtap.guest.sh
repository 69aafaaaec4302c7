# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Relay buffers are told apart by who opened them, whether or not the kernel can be read.
. /tests/tracemem/lib.guest.sh
cd /tmp || exit

# screen [COMMAND]: the first screen, after COMMAND in mounts of its own.
screen() {
	COLUMNS=200 unshare -m sh -c "${1:-:}; tracemem -k" | tr -s ' '
}
BLIND='mount -t tmpfs none /sys/kernel/btf'

before=$(lost_kb) unexplained=$(unexplained_kb)
staprun -b 32 /idle.ko >said 2>&1 &
until grep -q begun said || ! kill -0 $!; do sleep 0.5; done
kb=$(metric 'tracer_bytes{tracer="systemtap"}')
near 'its size' "$kb" $(($(lost_kb) - before)) 2048
near 'lost explains it' "$(unexplained_kb)" "$unexplained" 2048
check 'with its module and process' contains "$(screen)" "SystemTap $kb idle, stapio[$!]"
check 'also if the kernel cannot be read' contains "$(screen "$BLIND")" "SystemTap $kb idle, stapio[$!]"
same 'nor is it taken for blktrace without debugfs' "$(screen "$BLIND; umount /sys/kernel/debug" | grep -c ^blktrace)" 0

insmod /brd.ko rd_nr=1
blktrace -d /dev/ram0 -b 1024 -n 4 -D /tmp >/dev/null 2>&1 &
until [ -e "ram0.blktrace.$((CPUS - 1))" ] || ! kill -0 $!; do sleep 0.2; done
same 'beside blktrace, each has its own size' "$(screen | grep -E '^(blktrace|SystemTap) ' | cut -d' ' -f2 | xargs)" \
	"$((4096 * CPUS)) $kb"
same 'or is named without one' "$(screen "$BLIND" | grep -E '^(blktrace|SystemTap) ' | cut -d' ' -f2,3 | xargs)" \
	'unknown ram0, unknown idle,'
plan

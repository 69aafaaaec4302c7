# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Relay buffers are told apart by who opened them, whether or not the kernel can be read.
. /tests/tracemem/lib.guest.sh
cd /tmp || exit

# channels [COMMAND]: the relay channels, after COMMAND in mounts of its own.
channels() {
	COLUMNS=200 unshare -m sh -c "${1:-:}; tracemem objects -k -o TRACER,SIZE,NAME,OWNER" |
		grep -E '^(blktrace|systemtap) ' | sort | xargs
}
BLIND='mount -t tmpfs none /sys/kernel/btf'

before=$(lost_kb) unexplained=$(unexplained_kb)
staprun -b 32 /idle.ko >said 2>&1 &
until grep -q begun said || ! kill -0 $!; do sleep 0.5; done
kb=$(metric 'tracer_bytes{tracer="systemtap"}')
near 'its size' "$kb" $(($(lost_kb) - before)) 2048
near 'lost explains it' "$(unexplained_kb)" "$unexplained" 2048
stap="idle stapio[$!]"
same 'with its module and process' "$(channels)" "systemtap $kb $stap"
same 'also if the kernel cannot be read' "$(channels "$BLIND")" "systemtap $kb $stap"
same 'nor is it taken for blktrace without debugfs' "$(channels "$BLIND; umount /sys/kernel/debug")" "systemtap $kb $stap"

insmod /brd.ko rd_nr=1
blktrace -d /dev/ram0 -b 1024 -n 4 -D /tmp >/dev/null 2>&1 &
until [ -e "ram0.blktrace.$((CPUS - 1))" ] || ! kill -0 $!; do sleep 0.2; done
same 'beside blktrace, each has its own size' "$(channels)" "blktrace $((4096 * CPUS)) ram0 blktrace[$!] systemtap $kb $stap"
same 'or is named without one' "$(channels "$BLIND")" "blktrace unknown ram0 blktrace[$!] systemtap unknown $stap"
plan

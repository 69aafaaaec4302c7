# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# No permission, no tracefs, and lockdown, which lasts: so this runs last.
. /tests/tracemem/lib.guest.sh
cd / || exit

refused 'no permission' 'run as root' as_user

total=$(held)
mount -o remount,gid=1000,mode=750 $T
same "in tracefs's group" "$(as_user --json | field total)" "$total"
check 'it says that it cannot see all owners' contains "$(as_user | tr '\n' ' ')" 'Run as root'

umount -l $T
refused 'tracefs is not mounted' 'mount -t tracefs' tracemem cpus
ring=$(hold once 1024)
for view in show objects lost 'watch -c 1'; do
	# shellcheck disable=SC2086
	tracemem $view --json >/tmp/view
	same "$view without it" "$? $(grep -m 1 -cE '"total": ?null' /tmp/view)" '0 1'
done
tracemem capture /tmp/without 2>/dev/null
same 'its capture has the other tracers' "$(tracemem --sysroot /tmp/without lost --json | field perf)" $((1024 + PAGE_KB))
same 'and so have the metrics' "$(tracemem --prometheus | grep -cE '^tracemem_(held|tracer_bytes.*"(perf|ftrace)")')" 1
release "$ring"
same 'and it stays so, beside debugfs' "$(grep -c debugfs /proc/mounts) $(grep -c tracefs /proc/mounts)" '1 0'

mkdir '/tmp/else where'
mount -t tracefs tracefs '/tmp/else where'
same 'tracefs in another place' "$(held)" "$total"
mkdir '/tmp/else where/instances/a'
check 'the advice goes there' contains "$(tracemem advise)" "rmdir '/tmp/else where/instances/a/'"

echo confidentiality >/sys/kernel/security/lockdown
refused lockdown 'boot without lockdown' tracemem
plan

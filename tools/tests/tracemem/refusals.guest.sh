# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# No permission, no tracefs, and lockdown, which lasts: so this runs last.
. /tests/tracemem/lib.guest.sh
cd / || exit

refused 'no permission' 'run as root' as_user

total=$(held)
mount -o remount,gid=1000,mode=750 $T
same "in tracefs's group" "$(as_user --json | field total)" "$total"
check 'it says that it cannot see all holders' contains "$(as_user | tr '\n' ' ')" 'Run as root'

umount -l $T
refused 'tracefs is not mounted' 'mount -t tracefs' tracemem
same 'and it stays so, beside debugfs' "$(grep -c debugfs /proc/mounts) $(grep -c tracefs /proc/mounts)" '1 0'

mkdir '/tmp/else where'
mount -t tracefs tracefs '/tmp/else where'
same 'tracefs in another place' "$(held)" "$total"
mkdir '/tmp/else where/instances/a'
check 'the advice goes there' contains "$(tracemem advise)" "rmdir '/tmp/else where/instances/a/'"

echo confidentiality >/sys/kernel/security/lockdown
refused lockdown 'boot without lockdown' tracemem
plan

# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# As under Secure Boot, with the kernel's addresses hidden. Lockdown lasts, so this runs last.
. /tests/walk/lib.guest.sh

reading >/tmp/truth
echo integrity >/sys/kernel/security/lockdown
same "lockdown=integrity changes nothing" "[$(reading | differences /tmp/truth -)] $(field source </tmp/json)" "[] btf"

echo 2 >/proc/sys/kernel/kptr_restrict
reading | sed 1d >/tmp/keys
absent="read_pages_mem, event_staging_mem, functions_mem, cmdlines_mem, blktrace_mem, tgid_map_mem"
same "with kptr_restrict=2, the keys that differ" "[$(differences /tmp/truth /tmp/keys)] $(field source </tmp/json)" "[] btf"
check "those that need an address are absent, and named" contains "$(cat /tmp/json)" "It lacks $absent."
check "so is the remedy" contains "$(cat /tmp/json)" "kptr_restrict below 2"
check "and the keys that lack a part" contains "$(cat /tmp/json)" "probes_mem, function_filters_mem."

: >dynamic_events 2>/dev/null
same "no probe in sight is not given as 0" "[$(reading | grep probes_mem)]" "[]"
plan

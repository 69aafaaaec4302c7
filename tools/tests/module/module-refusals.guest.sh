# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Each module in /broken is one that module-refusals.sh has misinformed.
. /tests/module/lib.guest.sh

while read -r name reason; do
	refused "$name" "/broken/$name.ko" "$reason"
done </broken/list

check "allow_untested=1 overrides the series" insmod /broken/untested.ko allow_untested=1
same "an untested series gets only the checked keys" "$(cut -d: -f1 "$STATS/total_memory_kb" | xargs)" \
	"total buffers_mem snapshot_buffers_mem"
untested=$(key buffers_mem)
rmmod trace_stats

said >/dev/null
check "a further key's symbol is not needed" insmod /broken/no-cmdlines.ko
same "the loss is logged" "$(said | cut -d';' -f1)" \
	"leaving out saved command lines: symbol savedcmX is missing"
check "that key is absent" test -z "$(key cmdlines_mem)"
check "the others stay" test "$(key functions_mem)" -gt 0
rmmod trace_stats

check "the intact module loads after all that" insmod /trace_stats.ko
same "it agrees with the untested one" "$(key buffers_mem)" "$untested"
refused "a second copy" /broken/twin.ko "cannot create trace_stats/"
same "the first still answers" "$(key buffers_mem)" "$untested"

echo confidentiality >/sys/kernel/security/lockdown
for file in total_memory_kb page_memory_kb instance_memory_kb per_cpu/cpu0/total_memory_kb; do
	same "$file under lockdown" "$(head "$STATS/$file" 2>&1 | sed 's/.*: //')" "Operation not permitted"
done
check "the refused opens left the module free to go" rmmod trace_stats
plan

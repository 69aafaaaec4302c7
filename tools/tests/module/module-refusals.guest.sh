# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Each module in /broken is one that module-refusals.sh has misinformed.
. /tests/module/lib.guest.sh

while read -r name reason; do
	refused "$name" "/broken/$name.ko" "$reason"
done </broken/list

check "with the names of Linux 7.4, it loads" insmod /broken/renamed.ko
renamed=$(key buffers_mem)
rmmod trace_stats

said >/dev/null
check "a further key's symbol is not needed" insmod /broken/no-tgids.ko
check "the loss is logged" \
	test -n "$(said | grep '^leaving out tgid_map_mem: symbol tgid_maX is missing')"
fewer=$(listed)
rmmod trace_stats

check "the intact module loads after all that" insmod /trace_stats.ko
same "it has that one key more" "$(listed)" "$fewer tgid_map_mem"
same "it agrees with the renamed one" "$(key buffers_mem)" "$renamed"
refused "a second copy" /broken/twin.ko "cannot create trace_stats/"
same "the first still answers" "$(key buffers_mem)" "$renamed"

echo confidentiality >/sys/kernel/security/lockdown
for file in total_memory_kb page_memory_kb instance_memory_kb per_cpu/cpu0/total_memory_kb; do
	same "$file under lockdown" "$(head "$STATS/$file" 2>&1 | sed 's/.*: //')" "Operation not permitted"
done
check "the refused opens left the module free to go" rmmod trace_stats
plan

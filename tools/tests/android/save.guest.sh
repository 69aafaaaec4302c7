# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Usage: save.guest.sh VMAP_STACK
# The guest of save.sh. It also runs the manual's commands for a device, from /manual.
. /tests/lib.guest.sh

vmap_stack=$1

save() {
	mkdir -p "/out/$1/proc" "/out/$1$STATS"
	cat $STATS/page_memory_kb >"/out/$1$STATS/page_memory_kb"
	fold_counters
	# One process reads them all, since starting another would move memory between them.
	cat /proc/[0-9]*/smaps_rollup /proc/self/smaps_rollup /proc/meminfo /proc/zoneinfo >/tmp/all 2>/dev/null
	sed '/^MemTotal:/,$!d; /^Node/,$d' /tmp/all >"/out/$1/proc/meminfo"
	sed '/^Node/,$!d' /tmp/all >"/out/$1/proc/zoneinfo"
	cat >"/out/$1/facts" <<-EOF
		kernel $(uname -rm)
		cpus $(nproc)
		page_kb $(page_kb)
		vmap_stack $vmap_stack
		pss_kb $(awk '$1 == "Pss:" { kb += $2 } END { print kb }' /tmp/all)
	EOF
}

# typed WORD: the manual's command that has it.
typed() {
	grep -m 1 -F "$1" /manual || echo false
}

save before
eval "$(typed mkdir)"
save after
same "instances that the manual's command makes" "$(find instances -mindepth 1 -maxdepth 1 | wc -l)" 24
! has allocinfo || same "page_memory_kb is the allocator's count" "$(cat $STATS/page_memory_kb)" "$(page_sites_kb .)"

getconf() { echo $(($(page_kb) * 1024)); }
pages=$(sed -n 's/^ *count: *//p' /out/after/proc/zoneinfo | tr '\n' +)0
# shellcheck disable=SC2004
same "its command for the per-CPU lists, on the saved file" \
	"$(eval "$(typed zoneinfo | sed 's,/proc/,/out/after&,')")" $((($pages) * $(page_kb)))

eval "$(typed rmdir)"
same "instances that its next command leaves" "$(find instances -mindepth 1 -maxdepth 1 | wc -l)" 0

echo 1 >tracing_on
sh -c "$(typed trace_marker)" &
# shellcheck disable=SC2016
same "its command for Perfetto writes a counter" \
	"$(timeout 120 sh -c 'read -r line; echo "${line##* }"' <trace_pipe | sed 's/|[0-9][0-9]*$/|KB/')" \
	"C|$!|tracing_kb|KB"
kill $!
plan

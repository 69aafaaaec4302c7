# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2016,SC2154
# Part of run.sh: what follows from the owners that a scan has found.

# scanned: x, with the lines on standard input in place of its own.
scanned() {
	edited v1-kernel
	{ cat && echo end; } >x/processes
}
held=$(on v1-kernel --json | jq .memory_kb.total)

scanned <<-'END'
	bpf_maps 7 "agent" 4096 "" "" "" "" capacity=1048576 at_least
	bpf_maps 8 "agent" 100 "" "" "" "" at_least
	other_bpf_maps 9 "cilium" 900000 ""
	other_bpf 9 "cilium" 8204 ""
	lttng_user 5 "lttng-consumerd" 70000 ""
END
is "neither a capacity nor what is not a tracer's is in the sum" \
	"$(on x --json --max-all $((held + 4196))K | jq -c '[.all_tracers_kb, .all_tracers_lower_bound]')" "[$((held + 4196)),true]"
is 'the first screen has them all, and marks them' "$(COLUMNS=200 on x | grep -E '^(BPF|LTT)' | tr -s ' ')" "$(cat <<-'END'
	BPF maps 4.0M agent[7], 1 map; a lower bound; capacity 1.0G
	BPF maps 100K agent[8], 1 map; a lower bound
	BPF rings 8.0M cilium[9], 1 buffer; not tracing's
	BPF maps 878.9M cilium[9], 1 map; not tracing's
	LTTng 68.4M lttng-consumerd[5], 1 buffer; user space, in Shmem
END
)"
is 'so do the metrics' "$(on x --prometheus | sed -n 's/^tracemem_\(.*_owner_.*maps\)/\1/p')" "$(cat <<-'END'
	other_owner_bytes{kind="other_bpf_maps",command="cilium",name=""} 921600000
	tracer_owner_bytes{tracer="bpf_maps",command="agent",name=""} 4296704
	tracer_owner_capacity_bytes{tracer="bpf_maps",command="agent",name=""} 1073741824
	tracer_owner_lower_bound{tracer="bpf_maps",command="agent",name=""} 1
END
)"
is 'a ring is lost RAM, whatever it is for' "$(on x lost --json | jq -c '[.explained_kb.bpf, .bpf[].command]')" '[8204,"cilium"]'

scanned <<-'END'
	perf 7 "agent" 100 "" "" "pod-a" "1111"
	perf 8 "agent" 200 "" "" "pod-a" "2222"
	perf 9 "agent" 400 "" "" "pod-b" "3333"
END
is 'a pod is one series, whatever its containers' "$(on x --prometheus | sed -n 's/^tracemem_tracer_owner_bytes.*name="",//p')" \
	$'pod="pod-a"} 307200\npod="pod-b"} 409600'

scanned <<-'END'
	blktrace 7 "blktrace" 3072 "sda"
	blktrace 0 "" 3072 "sdb"
	averaged 1
END
is 'block traces that differ have only a sum' "$(on x | grep '^blktrace ' | tr -s ' ')" "$(cat <<-'END'
	blktrace 6.0M all disks together
	blktrace unknown sdb, no process (left behind)
	blktrace unknown sda, blktrace[7]
END
)"
is 'which is whole' "$(on x --json | jq -c '[.all_tracers_kb - .memory_kb.total, (.unsized | map(select(test("blktrace"))))]')" '[6144,[]]'
is 'and ending one frees an unknown amount' "$(on x advise --json | jq -c '[.advice[].frees_kb]')" '[null]'

scanned <<-'END'
	pin "/sys/fs/bpf/a\040b" "p" "link" 300
	pin "/sys/fs/bpf/a\040b" "m" "map" 20
	pin "/sys/fs/bpf/a\040b" "m\012" "map" 1
	pin "/sys/fs/bpf/c" "p" "program" 5
END
is 'pins are removed by name' \
	"$(on x advise --json | jq -r '.risky[] | select(.action == "remove_pins") | "\(.counted_kb) \(.commands[])"')" \
	"320 rm '/sys/fs/bpf/a b/m' '/sys/fs/bpf/a b/p'"$'\n5 rm /sys/fs/bpf/c/p'
sed -i '1i stuck 44 "run:\\040QQ"' x/processes
is 'but not beside a process that was passed over' \
	"$(on x advise --json | jq -c '[.holders_known, .stuck[].command, .risky[].action]')" '[false,"run: QQ"]'
is 'which is named' "$(on x advise | grep QQ)" ' - run: QQ[44]'

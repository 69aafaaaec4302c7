# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# With one false fact in the BTF, tracemem estimates, or drops the keys that rest on it.
. /tests/walk/lib.guest.sh

reading >/tmp/truth
cat /sys/kernel/btf/vmlinux >/tmp/btf
mount -t tmpfs none /sys/kernel/btf

while read -r fact lost; do
	misname "$fact" </tmp/btf >/sys/kernel/btf/vmlinux || continue
	reading | sed 1d >/tmp/keys
	if [ "$lost" = all ]; then
		same "$fact: an estimate, and why" \
			"$(field source </tmp/json) $(grep -c 'structures are not understood' /tmp/json)" "estimate 1"
	else
		same "$fact: the keys that are gone, and those that are wrong" "$(sed '1d;s/:.*//' /tmp/truth |
			grep -vxF "$(cut -d: -f1 /tmp/keys)" | xargs) [$(differences /tmp/truth /tmp/keys)]" "$lost []"
	fi
done <<-EOF
	ring_buffer_per_cpu.nr_pages+8	all
	trace_buffer.subbuf_order+-4	all
	trace_array.array_buffer	all
	tracing_map.max_elts		histogram_tables_mem histogram_elements_mem
	kretprobe.data_size		probes_mem
EOF

# With these two, every buffer seems to be in the middle of a resize for good.
misname trace_buffer.mutex+-16 </tmp/btf | misname ring_buffer_per_cpu.nr_pages_to_update+8 >/sys/kernel/btf/vmlinux
start=$(cut -d. -f1 /proc/uptime)
reading >/dev/null
same "a change that does not end: an estimate, why, and not before 10 seconds" "$(field source </tmp/json) $(
	grep -c 'being changed for all of 10 seconds' /tmp/json) $(($(cut -d. -f1 /proc/uptime) - start >= 10))" "estimate 1 1"

head -c 100000 /tmp/btf >/sys/kernel/btf/vmlinux
check "BTF that is cut short" contains "$(unfolded --summary)" "libbpf cannot parse"
umount /sys/kernel/btf
plan

# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# What people get with nothing but tracemem, and what it leaves behind.
. /tests/walk/lib.guest.sh

bpf_memory() { grep -c 'array_map_alloc\|bpf_map_area\|bpf_prog_alloc' /proc/vmallocinfo; }

before=$(bpf_memory)
reading >/tmp/alone
same "the default source" "$(field source </tmp/json) $(field lower_bound </tmp/json)" "btf true"
check "the key that it lacks is named" contains "$(cat /tmp/json)" "It lacks read_pages_mem."
same "the kernel is not tainted" "$(cat /proc/sys/kernel/tainted)" 0

# One tracemem does not take another for a tracer or a holder.
tracemem watch -i 1ms >/tmp/watch &
watcher=$!
until [ -s /tmp/watch ]; do sleep 0.1; done
check "watch has a reader loaded" test "$(bpf_memory)" -gt "$before"
tracemem --json >/tmp/shown
same "all tracers hold no more than tracing" "$(field all_tracers_kb </tmp/shown)" "$(field total </tmp/shown)"
same "no holder or owner is tracemem" "$(grep -c '"tracemem"' /tmp/shown)" 0

# It has the types already, so it goes on without them.
mount -t tmpfs none /sys/kernel/btf
mkdir instances/late
for _ in $(seq 300); do grep -q 'source=btf .*instance:late=+' /tmp/watch && break; sleep 0.1; done
check "watch parses the BTF once" grep -q 'source=btf .*instance:late=+' /tmp/watch
release $watcher
rmdir instances/late

# estimates NAME WHY COMMAND...: with one line that has WHY.
estimates() {
	_title=$1 _why=$2
	shift 2
	"$@" --summary --json >/tmp/json
	same "$_title" "$? $(field source </tmp/json) $(grep -c "$_why" /tmp/json)" "0 estimate 1"
}
estimates "without BTF" "no /sys/kernel/btf/vmlinux; .*CONFIG_DEBUG_INFO_BTF" tracemem
refused "--source btf without BTF" CONFIG_DEBUG_INFO_BTF tracemem --source btf
umount /sys/kernel/btf
mount -o remount,gid=1000,mode=750 $T
estimates "without root" "Only root may read the kernel; .*sudo" as_user
estimates "when it is asked for" "This is an estimate" tracemem --source estimate
refused "--source module" "load the module" tracemem --source module

tracemem capture /tmp/capture 2>/dev/null
for view in --summary cpus advise; do
	same "a capture replays $view without root" "$(as_user --sysroot /tmp/capture $view --json | field source)" btf
done
same "with its figures" "[$(reading --sysroot /tmp/capture | differences /tmp/alone -)]" "[]"
check "and the events that have triggers" grep -q "^trigger b sched/sched_process_exit" /tmp/capture/btf

for _ in $(seq 100); do [ "$(bpf_memory)" -gt "$before" ] || break; sleep 0.1; done
same "nothing stays loaded" "$(bpf_memory)" "$before"

insmod /trace_stats.ko
agrees "against the module"
rows_agree "against the module"
rmmod trace_stats
plan

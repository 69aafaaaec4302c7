# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# The packages under systemd, with Debian's node_exporter and Prometheus.
. /tests/lib.guest.sh

ROOT=/proc/1/root
DIR=/var/lib/prometheus/node-exporter
FILE=$ROOT$DIR/tracemem.prom
UNITS="trace-stats.service tracemem-metrics.timer tracemem-metrics.service"

# debian COMMAND...: run it in the root of systemd.
debian() {
	nsenter -t 1 -m -r -w /usr/bin/env PATH=/usr/sbin:/usr/bin "$@"
}

# eventually REGEX URL: within three minutes, a server of this guest gives that.
eventually() {
	for _ in $(seq 90); do
		debian curl -s "$2" >/tmp/page && grep -qE "$1" /tmp/page && return
		sleep 2
	done
	false
}

value() {
	awk -v name="$1" '$1 == name { printf "%d\n", $2 }' "$2"
}

# shellcheck disable=SC2086
same "systemd-analyze verify" "[$(debian systemd-analyze verify --man=no $UNITS 2>&1 || echo failed)]" "[]"
check "systemd rates the service's exposure at most 3 of 10" \
	debian sh -c 'systemd-analyze security --threshold=30 tracemem-metrics.service >/dev/null'
check "as installed, the module is not loaded" test ! -e "$STATS"
check "and there are no metrics" test ! -e "$FILE"

# run FILE: its commands, but for those that build and install.
run() {
	grep -vE '^(make|apt) ' "$1" >/tmp/commands
	while read -r command; do
		check "$command" debian sh -c "$command" </dev/null
	done </tmp/commands
}

# as_outside SOURCE: the service and a shell get the same figures, from that source.
# But lost RAM moves all the time, and the sandbox itself has BPF programs.
as_outside() {
	programs='other_bpf_programs|tracer="other_bpf",kind="program"'
	debian systemctl reset-failed
	debian systemctl start tracemem-metrics.service
	check "the service's source is $1" grep -qx "tracemem_source_info{source=\"$1\"} 1" "$FILE"
	debian tracemem --prometheus | grep -vE "$programs" >/tmp/outside
	same "and its sandbox hides nothing" \
		"[$(grep -vE "tracemem_lost_ram|$programs" "$FILE" | diff /tmp/outside -)]" "[]"
}

# Over 5% of the memory, and something of each kind that takes privileges to see
echo 1 >/proc/sys/kernel/kptr_restrict
mkdir instances/leak
echo 80000 >instances/leak/buffer_size_kb
echo 1 >options/record-tgid
echo 'r:left vfs_read' >kprobe_events
hold open instances/leak/trace_pipe >/dev/null
hold perf 512 >/dev/null
hold orphan 1024 >/dev/null

run /readme
check "node_exporter serves exact figures" \
	eventually '^tracemem_source_info\{source="btf"\} 1' http://localhost:9100/metrics
check "without the module" test ! -e "$STATS"
check "and lost RAM, with tracing's pages in it" \
	test "$(value 'tracemem_lost_ram_explained_bytes{cause="tracing"}' /tmp/page)" -gt $((2 * 80000 * 1024))
same "errors of the collector" "$(value node_textfile_scrape_error /tmp/page)" 0
check "Prometheus has begun to count the alert's 15 minutes" \
	eventually '"alertname":"TracingHoldsMuchMemory".*"state":"pending"' http://localhost:9090/api/v1/alerts
debian systemctl stop prometheus tracemem-metrics.timer tracemem-metrics.service

inode() { stat -c %i "$FILE"; }
debian systemctl start tracemem-metrics.service
before=$(inode)
as_outside btf
check "a key that takes an address from kallsyms is among them" grep -q 'use="tgid_map_mem"} [1-9]' "$FILE"
check "a run replaces the file instead of writing into it" test "$(inode)" != "$before"
check "promtool accepts it" debian sh -c "promtool check metrics <$DIR/tracemem.prom"

run /module
as_outside module
same "the total" "$(value tracemem_held_bytes "$FILE")" $(($(key total) * 1024))

before=$(inode)
mkdir -p $ROOT/run/systemd/system/tracemem-metrics.service.d
drop_in() {
	printf '%s\n' '[Service]' "$@" >$ROOT/run/systemd/system/tracemem-metrics.service.d/test.conf
	debian systemctl daemon-reload
	debian systemctl stop tracemem-metrics.service
	debian systemctl reset-failed
	debian systemctl start tracemem-metrics.service 2>/dev/null
}
drop_in BindReadOnlyPaths=/usr/bin/false:/usr/bin/tracemem
same "a run that fails says so, and leaves the last file alone" \
	"$? $(inode) $(ls $ROOT$DIR)" "1 $before tracemem.prom"
drop_in ExecStart= 'ExecStart=/usr/bin/find /sys/kernel/tracing/tracing_on /proc/sys/kernel/kptr_restrict -writable -fprint writable'
same "the service can write neither to tracefs nor to a sysctl" "$? [$(cat $ROOT$DIR/writable)]" "0 []"

mkdir "$ROOT/srv/an old one" $ROOT/srv/other $ROOT/srv/unlisted
drop_in 'WorkingDirectory=/srv/an old one' 'ReadWritePaths="/srv/an old one"'
drop_in WorkingDirectory=/srv/other ReadWritePaths=/srv/other
same "the manual's drop-in moves the file" "$(grep -l ^tracemem_held_bytes $ROOT/srv/*/tracemem.prom | wc -l)" 2

debian dpkg --purge prometheus prometheus-node-exporter >/tmp/purge 2>&1 || cat /tmp/purge
check "purging node_exporter deletes its directory" test ! -e $ROOT$DIR
drop_in
check "and the service goes on without it" grep -q ^tracemem_held_bytes "$FILE"

debian systemctl stop trace-stats.service
check "stopping the service unloads the module" test ! -e "$STATS"
debian systemctl start multi-user.target timers.target
same "what booting starts now has both" \
	"$(debian systemctl is-active trace-stats.service tracemem-metrics.timer | xargs)" "active active"
check "and the module is back" test -e "$STATS"

# As after an upgrade, when the service has not run since
drop_in WorkingDirectory=/srv/unlisted ReadWritePaths=/srv/unlisted ExecStart= 'ExecStart=/bin/touch tracemem.prom other.prom'
debian dpkg --purge tracemem trace-stats-dkms >/tmp/purge 2>&1 || cat /tmp/purge
check "purging unloads it" test ! -e "$STATS"
# shellcheck disable=SC2086
same "and stops the units" "$(debian systemctl is-active $UNITS | grep -cx active)" 0
same "and deletes our metrics wherever they went, but no others" \
	"$(debian find /srv /var/lib -name '*.prom' -o -name 'tracemem*' | xargs)" /srv/unlisted/other.prom
plan

# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# The packages under systemd, with Debian's node_exporter and Prometheus.
. /tests/lib.guest.sh

ROOT=/proc/1/root
DIR=/var/lib/prometheus/node-exporter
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
check "and there are no metrics" test ! -e "$ROOT$DIR/tracemem.prom"

# Over 5% of the memory, and something of each kind that takes privileges to see
mkdir instances/leak
echo 80000 >instances/leak/buffer_size_kb
hold open instances/leak/trace_pipe >/dev/null
hold perf 512 >/dev/null
hold orphan 1024 >/dev/null

sed '1,/^apt /d' /readme >/tmp/commands
while read -r command; do
	check "$command" debian sh -c "$command" </dev/null
done </tmp/commands

check "node_exporter serves the module's figures" \
	eventually '^tracemem_source_info\{source="module"\} 1' http://localhost:9100/metrics
same "the total" "$(value tracemem_held_bytes /tmp/page)" $(($(key total) * 1024))
same "errors of the collector" "$(value node_textfile_scrape_error /tmp/page)" 0
grep -oE '(tracemem|node)_[A-Za-z_]+' "$ROOT/usr/share/tracemem/alerts.yml" | sort -u >/tmp/names
while read -r name; do
	check "the rules' $name is among them" grep -q "^${name}[{ ]" /tmp/page
done </tmp/names
check "Prometheus has begun to count the alert's 15 minutes" \
	eventually '"alertname":"TracingHoldsMuchMemory".*"state":"pending"' http://localhost:9090/api/v1/alerts
debian systemctl stop prometheus tracemem-metrics.timer

inode() { stat -c %i "$ROOT$DIR/tracemem.prom"; }
before=$(inode)
debian systemctl start tracemem-metrics.service
check "a run replaces the file instead of writing into it" test "$(inode)" != "$before"
check "promtool accepts it" debian sh -c "promtool check metrics <$DIR/tracemem.prom"
same "the sandbox hides nothing from tracemem" \
	"[$(debian tracemem --prometheus 2>&1 | diff - "$ROOT$DIR/tracemem.prom")]" "[]"

before=$(inode)
mkdir -p $ROOT/run/systemd/system/tracemem-metrics.service.d
drop_in() {
	printf '%s\n' '[Service]' "$@" >$ROOT/run/systemd/system/tracemem-metrics.service.d/test.conf
	debian systemctl daemon-reload
	debian systemctl start tracemem-metrics.service 2>/dev/null
}
drop_in BindReadOnlyPaths=/usr/bin/false:/usr/bin/tracemem
same "a run that fails says so, and leaves the last file alone" \
	"$? $(inode) $(ls $ROOT$DIR)" "1 $before tracemem.prom"
mkdir $ROOT/srv/other
drop_in WorkingDirectory=/srv/other ReadWritePaths=/srv/other
check "the manual's drop-in moves the file" grep -q ^tracemem_held_bytes $ROOT/srv/other/tracemem.prom

debian systemctl stop trace-stats.service
check "stopping the service unloads the module" test ! -e "$STATS"
debian systemctl start multi-user.target timers.target
same "what booting starts now has both" \
	"$(debian systemctl is-active trace-stats.service tracemem-metrics.timer | xargs)" "active active"
check "and the module is back" test -e "$STATS"

debian dpkg --purge tracemem trace-stats-dkms >/tmp/purge 2>&1 || cat /tmp/purge
check "purging unloads it" test ! -e "$STATS"
# shellcheck disable=SC2086
same "and stops the units" "$(debian systemctl is-active $UNITS | grep -cx active)" 0
plan

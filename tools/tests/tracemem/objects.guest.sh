# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# ftrace's objects beside the others: in watch, in advise, and from a container.
. /tests/tracemem/lib.guest.sh
cd /tmp || exit

# size KIND NAME [RUNNER]...
size() {
	_kind=$1 _name=$2
	shift 2
	"$@" tracemem objects -rnk -o KIND,NAME,SIZE 2>/dev/null | sed -n "s|^$_kind $_name ||p"
}

# grows KIND NAME COMMAND: the object is what the command takes.
grows() {
	before=$(kernel_kb)
	eval "$3"
	took=$(($(kernel_kb) - before))
	near "the $1 $2" "$(size "$1" "$2")" "$took" $((took / 10 + 512))
}

# On older kernels, an instance's first snapshot would expand the top level too.
echo 1408 >$T/buffer_size_kb
mkdir $T/instances/first
grows instance app "mkdir $T/instances/app"
grows snapshot app "echo 1 >$T/instances/app/snapshot"
grows histogram sched/sched_process_exit \
	"echo hist:keys=comm:size=32768 >$T/events/sched/sched_process_exit/trigger"
grows probes wide "for i in 1 2 3 4 5 6 7 8; do echo r4096:wide/r\$i vfs_statfs; done >>$T/kprobe_events"
same 'the objects add up' "$(tracemem objects -rnk -o TRACER,SIZE | awk '$1 != "other_bpf" { kb += $2 } END { print kb }')" \
	"$(tracemem --json | field all_tracers_kb)"

tracemem watch --json --interval 0.2 --count 50 >samples &
watcher=$!
until [ -s samples ]; do sleep 0.1; done
map=$(bpf-agent -u tracing hash 131072)
# A sample that meets the map as it is made may not know its owner yet.
grew="\"kind\": *\"map\", *\"pid\": *$map,"
until grep -q "$grew" samples || ! kill -0 $watcher; do sleep 0.2; done
kill $watcher
check 'watch says which object grew' grep -q "$grew" samples

# contained OPTIONS COMMAND...: with only the capabilities that the manual lists.
contained() {
	_options=$1
	shift
	# shellcheck disable=SC2016,SC2086
	unshare -m $_options sh -c '[ $$ != 1 ] || mount -t proc proc /proc
		exec /bin/setpriv --bounding-set "$(cat /capabilities)" --inh-caps -all "$@"' sh "$@"
}

echo -1 >/proc/sys/kernel/perf_event_paranoid
ring=$(start-stop-daemon -S -c user:user -n none -a /bin/hold -- perf 256)
same "a container sees what the host does" "$(contained '' tracemem objects -rnk -o SIZE,KIND,NAME,OWNER,USER 2>&1)" \
	"$(tracemem objects -rnk -o SIZE,KIND,NAME,OWNER,USER 2>&1)"
check "with another user's ring" contains "$(contained '' tracemem objects -rn -o KIND,PID,USER)" "ring $ring user"
same 'and can tell that a limit holds' "$(contained '' tracemem --summary --max-all 1T >/dev/null; echo $?)" 0
same 'in a PID namespace the sizes stay' "$(size ring software contained '-p -f') $(size map hash contained '-p -f')" \
	"$((256 + PAGE_KB)) $(size map hash)"
unshare -pf --mount-proc /bin/setpriv --bounding-set -all tracemem --source estimate --max-all 1T --json >json 2>said
same 'without capabilities it cannot tell' "$? $(grep -c 'cannot tell.*perf' said)" '4 1'
release "$ring" "$map"

tracemem advise --json >json
before=$(kernel_kb)
tracemem advise | sed -n 's/^ *if sure: *//p' | sh -e
freed=$((before - $(kernel_kb)))
near 'all steps free what they said' "$(awk '/"counted_kb"/ { kb += $2 } END { print kb }' json)" $freed $((freed * 7 / 100))
plan

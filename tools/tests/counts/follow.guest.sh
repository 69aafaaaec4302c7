# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Boot with trace_buf_size=128M, the size of each change, and with one CPU: a second
# would go on freeing its pages while the first reads.
. /tests/lib.guest.sh

# A read may lag by 64 sub-buffers, and the allocator's fields lag too.
slack=1536

# follows NAME COMMAND [rowless]: an instance has no row while it is made or removed.
follows() {
	follow "$2" >/tmp/samples || fail "$1: '$2' failed"
	awk 'function most(old, new) { new = new < 0 ? -new : new; return new > old ? new : old + 0 }
		{
			midway += most(0, $1) > 12800 && most(0, $1) < 115200
			keys = most(keys, $2 - $1)
			rows = most(rows, $3 - $1)
			waited = most(waited, $4 - $1)
		}
		END { print midway + 0, keys, rows, waited }' /tmp/samples >/tmp/seen
	read -r midway keys rows waited </tmp/seen
	failures=$tap_failures
	check "$1: $midway reads fell well inside it" [ "$midway" -ge 5 ]
	near "$1: the most that the keys were off the allocator, in kB" "$keys" 0 $slack
	[ "${3:-}" ] || near "$1: the most that the rows were" "$rows" 0 $slack
	near "$1: the most that it got on while a read lasted" "$waited" 0 $slack
	[ "$tap_failures" = "$failures" ] || sed 's/^/# /' /tmp/samples
}

load_module
echo -1 >/proc/sys/kernel/sched_rt_runtime_us
follows mkdir 'mkdir instances/a' rowless
follows growing 'echo 262144 >instances/a/buffer_size_kb'
follows shrinking 'echo 131072 >instances/a/buffer_size_kb'
if needs snapshots snapshot; then
	follows "allocating a snapshot" 'echo 1 >instances/a/snapshot'
	follows "freeing it" 'echo 0 >instances/a/snapshot'
fi
follows rmdir 'rmdir instances/a' rowless
plan

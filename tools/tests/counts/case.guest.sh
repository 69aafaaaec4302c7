# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Usage: case.guest.sh NAME BUFFERS_KB SNAPSHOT_KB
# Set up one case and check the files, then undo it and check them again.
. /tests/lib.guest.sh

load_module
lost=$(lost_kb) pages=$(cat $STATS/page_memory_kb)

set -e
# shellcheck disable=SC1090
. "/tests/cases/$1.sh"
set +e

same "$1: buffers_mem" "$(key buffers_mem)" "$2"
same "$1: snapshot_buffers_mem" "$(key snapshot_buffers_mem)" "$3"
exact "$1"
! has series || ! has allocinfo || whole "$1"
# The module does not see every page.
if has series; then
	case $1 in
	android-25-buffers | heavy)
		near "$1: growth of lost RAM" $(($(lost_kb) - lost)) \
			$(($(cat $STATS/page_memory_kb) - pages)) 1024 ;;
	raw-reader-*)
		same "$1: read_pages_mem" "$(key read_pages_mem)" 4 ;;
	esac
fi

if [ -n "$!" ] && kill $! 2>/dev/null; then wait; fi
echo nop >current_tracer
! has profiler || echo 0 >function_profile_enabled
echo >set_event
: >events/sched/sched_switch/trigger
echo 0 >events/sched/sched_switch/filter
echo 1 >snapshot
echo 0 >snapshot
echo 1 >buffer_size_kb
echo 128 >saved_cmdlines_size
find instances -mindepth 1 -maxdepth 1 ! -name 'boot*' -exec rmdir {} +
exact "$1, undone"
same "$1, undone: only minimal buffers are left" "$(key buffers_mem)" $((24 * $(nproc)))
plan

#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# The estimate on a stock kernel, against the figures that cases/ records. Left
# out are the cases with a snapshot or a changed sub-buffer size, which it cannot
# see, and those that repeat another's buffers.
# test-all: debian-6.12 idle absent-cpus persistent rounding uneven-cpus instance-per-probe
# test-all: debian-6.1 idle absent-cpus refused-size tiny-instance uneven-cpus
. "$(dirname "$0")/../lib.sh"

binary=$("$TESTS/tracemem/build.sh" amd64)
kernel=$1
shift
scratch
cat >"$TMP/job.sh" <<-'EOF'
	. /tests/tracemem/lib.guest.sh
	set -e
	. "/tests/cases/$1.sh"
	set +e
	tracemem --source estimate --json >/tmp/json
	same "$1" "$(for name in source buffers_mem snapshot_buffers_mem; do field $name </tmp/json; done |
		xargs)" "estimate $2"
	plan
EOF
for name; do
	file=$TESTS/cases/$name.sh
	cpus=$(header "$file" cpus)
	"$TESTS/boot.sh" -c "${cpus:-4}" -a "$(header "$file" append)" -n "tracemem-$name" \
		-f "$binary:/bin/tracemem" "$kernel" "$TMP/job.sh" "$name" "$(header "$file" kb)"
done
plan

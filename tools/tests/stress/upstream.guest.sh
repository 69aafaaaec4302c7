# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Usage: upstream.guest.sh ring-buffer | TEST...
# Run the kernel's own selftests from /selftests, and print "RESULT: NAME" for
# each as it ends. A TEST is a file or directory below ftracetest's test.d. It
# is an error if they stop before their totals.

case $1 in
remotes*)
	# These look for the module's directory before they load it.
	insmod /modules/remote_test.ko ;;
ftrace*)
	# These grep the trace for a bare PID, and a short one turns up in timestamps.
	for _ in $(seq 10000); do (:); done ;;
esac

if [ "$1" = ring-buffer ]; then
	/selftests/map_test | tee /out/map_test.log | awk '
		/^(not )?ok / { print (/^not/ ? "FAIL" : /# SKIP/ ? "UNSUPPORTED" : "PASS") ": " $(/^not/ ? 4 : 3) }
		/^# Totals:/ { ended = 1 }
		END { exit !ended }'
	exit
fi

cd /selftests/test.d || exit
../ftracetest --logdir /out "$@" | awk -F '\t' '
	/^\[[0-9]+\]/ && $NF ~ /^\[[A-Z]+\]$/ {
		sub(/^\[[0-9]+\] */, "", $1)
		gsub(/[][]/, "", $NF)
		print $NF ": " $1
		fflush()
	}
	/^# of passed:/ { ended = 1 }
	END { exit !ended }'

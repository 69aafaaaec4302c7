# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Usage: upstream.sh ring-buffer | TEST...
# Run the kernel's own selftests from /selftests, and print "RESULT: NAME" for
# each as it ends. A TEST is a file or directory below ftracetest's test.d.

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
		/^(not )?ok / { print (/^not/ ? "FAIL" : /# SKIP/ ? "UNSUPPORTED" : "PASS") ": " $(/^not/ ? 4 : 3) }'
	exit
fi

cd /selftests/test.d || exit
../ftracetest --logdir /out "$@" | awk -F '\t' '
	/^\[[0-9]+\]/ && $NF ~ /^\[[A-Z]+\]$/ {
		sub(/^\[[0-9]+\] */, "", $1)
		gsub(/[][]/, "", $NF)
		print $NF ": " $1
		fflush()
	}'

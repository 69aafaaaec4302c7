# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Usage: upstream.sh ring-buffer | TEST...
# Run the kernel's own selftests from /selftests, and print "RESULT: NAME" for
# each as it ends. A TEST is a file or directory below ftracetest's test.d.

# The tests of remotes look for the module's directory before they load it.
case $1 in
remotes*) insmod /modules/remote_test.ko ;;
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

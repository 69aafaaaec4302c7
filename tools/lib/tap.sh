# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Test results in the manner of TAP, on the host and in guests.
#
# A script ends with "plan", which prints how many results it gave, so one that
# stops early is noticed. A result given in a subshell or a pipeline is missing
# from that number, and fails the run.

tap_results=0 tap_failures=0

# pass NAME
pass() {
	tap_results=$((tap_results + 1))
	printf 'ok - %s\n' "$1"
}

# fail NAME
fail() {
	tap_results=$((tap_results + 1)) tap_failures=$((tap_failures + 1))
	printf 'not ok - %s\n' "$1"
}

# skip NAME REASON: for a test that does not apply.
skip() {
	pass "$1 # SKIP $2"
}

tap_run() {
	shift
	"$@"
}

# check NAME COMMAND...
check() {
	if [ $# -gt 1 ] && tap_run "$@"; then pass "$1"; else fail "$1"; fi
}

# same NAME GOT WANTED: an empty value never passes.
same() {
	if [ -n "$2" ] && [ "$2" = "$3" ]; then
		pass "$1: $2"
	else
		fail "$1: got '$2', wanted '$3'"
	fi
}

# near NAME GOT WANTED TOLERANCE: nor does it here.
near() {
	if [ -n "$2" ] && [ -n "$3" ] && [ $(($2 - $3)) -le "$4" ] && [ $(($3 - $2)) -le "$4" ]; then
		pass "$1: $2, for $3 within $4"
	else
		fail "$1: got '$2', wanted '$3' within $4"
	fi
}

# relay <FILE: copy another program's output, and take its results as our own.
relay() {
	while IFS= read -r tap_line; do
		case $tap_line in
		'ok '*) pass "${tap_line#ok - }" ;;
		'not ok '*) fail "${tap_line#not ok - }" ;;
		*) printf '%s\n' "$tap_line" ;;
		esac
	done
}

# The name tells a script's own plan from that of the last one that it ran.
plan() {
	echo "1..$tap_results # ${0##*/}"
}

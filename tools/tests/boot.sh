#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Usage: boot.sh [OPTION]... KERNEL SCRIPT [ARG]...
# Run the guest half of a test with tools/vm/boot.sh, which has the options. It
# is a failure if the script's last line of output is not its own plan.
#
#   -r   the script is no test, and prints no plan
#
# The guest has tools/tests as /tests, tap.sh in /lib, the output of features.sh
# as /features and that of page-sites.pl as /page-sites.
. "$(dirname "$0")/lib.sh"

options=() raw=''
while getopts "r$BOOT_OPTIONS" option; do
	case $option in
	r) raw=1 ;;
	\?) exit 2 ;;
	*) options+=("-$option" ${OPTARG+"$OPTARG"}) ;;
	esac
done
shift $((OPTIND - 1))
(($# >= 2)) || die "usage: boot.sh [OPTION]... KERNEL SCRIPT [ARG]..."
kernel=$("$VM/kernel.sh" "$1")
scratch

# page_sites: print the path of the list, which is made once for each build.
page_sites() {
	local list
	list=$CACHE/page-sites/${kernel##*/}-$(cat "$kernel/built" "$TESTS"/series/page-sites* | sha1sum | cut -c -12)
	if [[ ! -e $list ]]; then
		mkdir -p "${list%/*}"
		# A site that we do not know is for the suite "series" to report.
		"$TESTS/series/page-sites.pl" "$kernel/linux" >"$TMP/sites" 2>/dev/null || true
		mv "$TMP/sites" "$list"
	fi
	echo "$list"
}

"$VM/features.sh" "$1" >"$TMP/features"
options+=(-f "$TESTS:/tests" -f "$LIB/tap.sh:/lib/tap.sh" -f "$TMP/features:/features")
[[ ! -d $kernel/linux ]] || options+=(-f "$(page_sites):/page-sites")

if [[ $raw ]]; then
	"$VM/boot.sh" "${options[@]}" "$@"
else
	"$VM/boot.sh" "${options[@]}" "$@" | tee "$TMP/output"
	# In the guest, the script is sourced by one called "job".
	ends_with_plan "$TMP/output" job || die "${2##*/} ended without a plan"
fi

#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# A suite that stops early, says nothing or skips cannot pass for a good one.
# An interrupted test-all goes on where it stopped.
# check:
. "$(dirname "$0")/../lib.sh"

scratch
project=$TMP/project
mkdir -p "$project/tools/tests/sample"
cp -r "$LIB" "$VM" "$project/tools"
cp "$TESTS"/{run,lib}.sh "$project/tools/tests"
suite=$project/tools/tests/sample/sample.sh
install /dev/null "$suite"

# gives NAME TIER COMMANDS "LAST LINE, STATUS" [SUITE]
gives() {
	local status=0
	printf '%s\n' '#!/bin/bash' '# test:' ". '$project/tools/tests/lib.sh'" "$3" >"$suite"
	GIT_DIR=/nonexistent KSRC='' ON='' NEWEST=7.3 TRACE_STATS_CACHE=$TMP/cache \
		"$project/tools/tests/run.sh" "$2" "${@:5}" >"$TMP/said" 2>&1 || status=$?
	same "$1" "$(tail -n 1 "$TMP/said"), status $status" "$4"
}

good='1 passed, 0 failed, 0 skipped, status 0'
half='1 passed, 1 failed, 0 skipped, status 1'
bad='0 passed, 1 failed, 0 skipped, status 1'
part="sh -c '. $LIB/tap.sh; pass part; plan'"

gives "a result and a plan" test 'pass a; plan' "$good"
gives "a part with a plan of its own" test "$part; plan" "$good"
gives "a failure" test 'pass a; check b false; plan' "$half"
gives "an exit halfway" test 'pass a; exit 0; pass b; plan' "$half"
gives "an exit after the plan of a part" test "$part; exit 0; plan" "$half"
gives "a bad status after the plan" test 'pass a; plan; exit 3' "$half"
gives "a result that no plan counts" test '(pass a); plan' "$half"
gives "no result" test plan "$bad"
gives "a check without a command" test 'check a; plan' "$bad"
gives "two empty values" test 'same a "" ""; plan' "$bad"
gives "an empty value near 0" test 'near a "" 0 1; plan' "$bad"
gives "a skip in test" test 'pass a; skip b why; plan' "$half"
gives "a skip in test-all" test-all 'pass a; skip b why; plan' '1 passed, 0 failed, 1 skipped, status 0'
gives "check has no run of test" check 'pass a; plan' 'error: nothing to run in the tier check, status 1'

# The sample counts its runs, and a second suite fails for as long as it is told to.
printf '%s\n' '#!/bin/bash' '# check:' ". '$project/tools/tests/lib.sh'" "check b [ ! -e '$TMP/fails' ]; plan" |
	install /dev/stdin "${suite%/*}/second.sh"
touch "$TMP/fails"
counted="echo >>'$TMP/runs'; pass a; plan"
both='2 passed, 0 failed, 0 skipped, status 0'
gives "a test-all that does not pass" test-all "$counted" "$half"
gives "the same again" test-all "$counted" "$half"
same "runs of what had passed" "$(wc -l <"$TMP/runs")" 1
gives "after a change" test-all "$counted # changed" "$half"
rm "$TMP/fails"
gives "when the rest passes" test-all "$counted # changed" "$both"
same "runs of it, with the change" "$(wc -l <"$TMP/runs")" 2
gives "and after that" test-all "$counted # changed" "$both"
same "runs of it, afresh" "$(wc -l <"$TMP/runs")" 3

gives "a part of test-all" test-all "$counted" "$good" sample
gives "that part again" test-all "$counted" "$good" sample
gives "the whole after that part" test-all "$counted" "$both"
same "runs of it: each time that it is named, and not in the whole" "$(wc -l <"$TMP/runs")" 5
gives "a test that passes" test "$counted" "$both"
touch "$TMP/fails"
gives "a part of it that then fails" test "$counted" "$bad" second
gives "a later failure cancels a pass" test-all "$counted" "$half"
same "runs of what had passed in test" "$(wc -l <"$TMP/runs")" 6
plan

#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Usage: run.sh test|test-all [SUITE]...
# Run the suites of a tier, or only those named, and count their results.
#
# A suite is a script in suites/ that prints "ok - NAME" or "not ok - NAME" for
# each check. Each of its lines "# test: ARGS" or "# test-all: ARGS" is one run;
# test-all includes test. ON=WORD keeps the runs that have WORD in their ARGS.
# A run also fails if it exits non-zero, checks nothing or skips anything.
. "$(dirname "$0")/lib.sh"

tier=${1:-}
[[ $tier == test || $tier == test-all ]] || die "usage: run.sh test|test-all [SUITE]..."
shift
suites=("$@")
(($#)) || mapfile -t suites < <(basename -s .sh "$VM"/suites/*.sh)

runs=()
for suite in "${suites[@]}"; do
	[[ -f $VM/suites/$suite.sh ]] ||
		die "no suite '$suite'; there are: $(basename -s .sh "$VM"/suites/*.sh | xargs)"
	while read -r args; do
		[[ -z ${ON:-} || " $args " == *" $ON "* ]] || continue
		runs+=("$suite${args:+ $args}")
	done < <(sed -nE "s/^# (test|$tier):(.*)/\\2/p" "$VM/suites/$suite.sh")
done
((${#runs[@]})) || die "nothing to run in the tier $tier${ON:+ on $ON}"

# one SUITE ARG...
one() {
	local title=$* start=$SECONDS status=0 log good bad
	log=$LOGS/suite-${title// /-}.log
	"$VM/suites/$1.sh" "${@:2}" </dev/null >"$log" 2>&1 || status=$?
	sed -i -E 's/^ok (.*# SKIP)/not ok \1/I' "$log"
	good=$(grep -ac '^ok ' "$log") || true
	if ! grep -aq '^not ok ' "$log" && ((status || !good)); then
		echo "not ok - ended with status $status after $good checks" >>"$log"
	fi
	bad=$(grep -ac '^not ok ' "$log") || true
	echo "$good $bad" >>"$TMP/counts"
	if ((bad)); then
		printf 'FAIL %s: %d of %d checks; see %s\n%s\n' "$title" "$bad" $((good + bad)) "$log" \
			"$(grep -aE '^(not ok |error: )' "$log" | head -n 20 | sed 's/^/     /')"
	else
		echo "pass $title: $good checks in $((SECONDS - start)) s"
	fi
}

scratch
# Build first, where the progress shows.
for word in $(printf '%s\n' "${runs[@]}" | cut -s -d' ' -f2- | xargs -n 1 | sort -ur); do
	if [[ $word == debian-* ]] || grep -q "^${word%-plain}[[:space:]]" "$VM/kernels"; then
		"$VM/kernel.sh" "$word" >/dev/null
	fi
done

say "${#runs[@]} runs, $JOBS at a time; logs are in $LOGS"
for run in "${runs[@]}"; do
	while (($(jobs -rp | wc -l) >= JOBS)); do wait -n || true; done
	# shellcheck disable=SC2086
	one $run &
done
wait
awk -v runs=${#runs[@]} '{ good += $1; bad += $2 }
	END { bad += runs - NR; print good " passed, " bad " failed"; exit bad > 0 }' "$TMP/counts"

# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2154
# Part of run.sh: each view of each capture prints exactly what expected/ has.
# After a change that is meant, run "make expected" and read the difference.

"$tests/views.sh" "$bin/tracemem" printed
is 'expected/ has each view, and no other' "$(cd printed && echo */*)" "$(cd "$tests/expected" && echo */*)"
for file in printed/*/*; do
	check "${file#*/}" diff -u "$tests/expected/${file#*/}" "$file"
done

#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Usage: lint-tools.sh text|programs
# Lint of the scripts and the manual, or of the test programs. checkpatch takes a
# kernel's source.
# check: text
# test: programs
. "$(dirname "$0")/../lib.sh"

"$LIB/deps.sh" lint kernel
cd "$TOP"
mapfile -t files < <(git ls-files --cached --others --exclude-standard 2>/dev/null || find . -type f -printf '%P\n')

# matching REGEX: set some to the files whose names match.
matching() {
	mapfile -t some < <(printf '%s\n' "${files[@]}" | grep -P "$1")
	((${#some[@]})) || die "no file matches $1"
}

if [[ $1 == programs ]]; then
	matching '^(tools/(tests|bench)|selftests)/.*\.[ch]$'
	check "checkpatch on ${#some[@]} files of test programs" checkpatch --file "${some[@]}"
	# A test's module is kernel code, and the test of the BTF reader includes some.
	matching '^(tools/(tests|bench)|selftests)/.*(?<!btf_test|misname|many_events)\.c$'
	check "clang-tidy on ${#some[@]} test programs" clang-tidy --quiet "${some[@]}" -- -D_GNU_SOURCE -Wall -Wextra
	plan
	exit
fi

matching '\.(sh|tc|bash|prerm|postrm)$|/(init|functions)$'
check "shellcheck on ${#some[@]} scripts" shellcheck -f gcc "${some[@]}"

matching '\.rst$'
for page in "${some[@]}"; do
	check "$page is well formed" /usr/bin/rst2html --strict "$page" /dev/null
done

matching '\.([ch]|sh|tc|pl|py|java|rst|mk)$|(^|/)(Makefile|Kbuild)$'
check "SPDX lines in ${#some[@]} files" absent . <(grep -L 'SPDX-License-Identifier: GPL-2.0' "${some[@]}")
plan

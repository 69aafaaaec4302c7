#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# The module's BTF reader, in user space under ASan and UBSan.
# check:
. "$(dirname "$0")/../lib.sh"

"$LIB/deps.sh" module
scratch
sanitize=("-fsanitize=address,undefined" -fno-sanitize-recover=all)
gcc -g -O1 -Wall -Wextra -Werror "${sanitize[@]}" -c -o "$TMP/test.o" "$HERE/btf_test.c"
gcc "${sanitize[@]}" -o "$TMP/test" "$TMP/test.o"
pahole --btf_encode_detached="$TMP/btf" "$TMP/test.o"
"$TMP/test" "$TMP/btf" >"$TMP/results" || fail "the test ended with status $?"
relay <"$TMP/results"
plan

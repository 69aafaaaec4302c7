#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# The module's BTF reader, in user space under ASan and UBSan.
# test:
. "$(dirname "$0")/../lib.sh"

"$VM/deps.sh" module
scratch
sanitize=("-fsanitize=address,undefined" -fno-sanitize-recover=all)
gcc -g -O1 -Wall -Wextra -Werror "${sanitize[@]}" -c -o "$TMP/test.o" "$TOP/trace_stats/tests/btf_test.c"
gcc "${sanitize[@]}" -o "$TMP/test" "$TMP/test.o"
pahole --btf_encode_detached="$TMP/btf" "$TMP/test.o"
"$TMP/test" "$TMP/btf"

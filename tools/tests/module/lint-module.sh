#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# checkpatch, sparse and W=1 on the module.
# test: debian-6.12
. "$(dirname "$0")/../lib.sh"

scratch
kdir=$("$VM/kernel.sh" "$1")/build
sparse=$("$TESTS/sparse.sh")
sources=$(make -sC "$TOP" dkms-source DESTDIR="$TMP")

# The checkout may also have what "make module" has generated.
cd "$sources"
check "checkpatch" checkpatch --ignore MACRO_ARG_REUSE --file trace_stats/*.[ch]
# The walker is also compiled without the kernel's BIT(), and lists its symbols in a macro.
check "checkpatch on the walker" checkpatch --ignore MACRO_ARG_REUSE,BIT_MACRO,COMPLEX_MACRO \
	--file trace_stats/walk/*.[ch]
make -C "$kdir" M="$sources" W=1 C=2 CHECK="$sparse" modules >"$TMP/output" 2>&1 || cat "$TMP/output"
check "sparse ran on every file" \
	[ "$(grep -c '^  CHECK' "$TMP/output")" -ge "$(find "$sources" -name '*.o' ! -name '*mod*.o' \
		! -name trace_stats.o | wc -l)" -a -e "$sources/trace_stats/trace_stats.ko" ]
check "sparse and W=1 find nothing" absent "^$sources.*(warning|error)" "$TMP/output"
plan

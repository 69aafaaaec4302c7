#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# The module refuses a patched kernel, one without BTF, and one under lockdown.
# test: newest
# test-all: 6.1-plain
# test-all: newest-plain
# test-all: kasan-plain
. "$(dirname "$0")/../lib.sh"

# Under lockdown, the kernel itself would refuse a module that is not signed.
module=$("$TESTS/module/build.sh" "$1")
build=$("$VM/kernel.sh" "$1")/build
scratch
"$build/scripts/sign-file" sha512 "$build"/certs/signing_key.{pem,x509} "$module" "$TMP/signed.ko"

"$HERE/boot.sh" "$1" unfit -c 1 -f "$TMP/signed.ko:signed.ko"
plan

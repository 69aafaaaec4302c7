#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Reads during a large resize, mkdir or rmdir show the pages as they come and
# go, and do not wait. The guest's clock counts instructions, so that a busy host
# does not change when it looks.
# test: newest
# test: 6.12
# test-all: 6.1
# any:
. "$(dirname "$0")/../lib.sh"

mapfile -t module < <(module_options "$1")
"$TESTS/boot.sh" -V -c 1 -m 768 -a 'trace_buf_size=128M rcupdate.rcu_expedited=1' "${module[@]}" \
	-p "$HERE/follow.c" "$1" "$HERE/follow.guest.sh"
plan

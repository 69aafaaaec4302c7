# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh disable=SC1090
# Usage: case.guest.sh NAME
. /tests/walk/lib.guest.sh

name=$1
set -e
. "/tests/cases/$name.sh"
set +e
agrees "$name"
rows_agree "$name"
plan

# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# The capacity that was reported from an Android device, and one snapshot.
# cpus: 8
# kb: 398208 127776
echo 15618 >buffer_size_kb
instances_up_to 24
! has snapshot || echo 1 >snapshot

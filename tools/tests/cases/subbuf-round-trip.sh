# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Each change of the sub-buffer size rounds up, and buffer_size_kb goes stale.
# kb: 8288 48
# needs: subbuf
echo 1408 >buffer_size_kb
for _ in 1 2; do
	echo 512 >buffer_subbuf_size_kb
	echo 4 >buffer_subbuf_size_kb
done

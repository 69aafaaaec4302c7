# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# The buffer caches the page of a reader that has left.
# kb: 5776 96
mkdir instances/a
cat instances/a/per_cpu/cpu0/trace_pipe_raw >/dev/null &
until grep -q '(cat) S' /proc/$!/stat; do sleep 0.1; done
kill $!
wait $! 2>/dev/null || true

#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Usage: churn.sh KERNEL ROUNDS OPERATIONS [module] [thin|busy] [KIND]...
# Readers loop over every file while several processes change everything that
# we count; see churn-mix.c. "module" loads the module first. SEED=N in the
# environment picks another mix. With "busy" the readers never rest and the CPUs
# run truly in parallel, which is safe only for KINDs that patch no kernel code.
#
# The benchmark module's thread never rests. On a debug kernel it starves the
# other emulated CPU for a minute at each load, so "other-buffer" is left out there.
#
# test: newest 5 400
# test: 6.12 5 400
# test-all: kasan 10 1000 thin -other-buffer
# test-all: kcsan 10 1000 thin -other-buffer
# test-all: kasan-plain 10 1000 module thin -other-buffer
# test-all: kasan 1 40 busy mkdir rmdir
# test-all: kcsan 5 1000 busy mkdir rmdir resize subbuf snapshot snapshot-cpu read iterator splice mmap release blktrace fork
# test-all: kasan-plain 1 40 module busy mkdir rmdir
. "$(dirname "$0")/../lib.sh"

(($# >= 3)) || die "usage: churn.sh KERNEL ROUNDS OPERATIONS [module] [thin|busy] [KIND]..."
kernel=$1 rounds=$2 operations=$3 seed=${SEED:-1}
shift 3
dir=$("$VM/kernel.sh" "$kernel")
name=churn-$rounds-$operations
scratch

# Unpatched kernels give this one too, and carry on; churn-stock.sh shows that.
stock_warning='WARNING: .* update_max_tr_single\+'
options=(-c 3 -m 768 -t $((600 + rounds * operations)) -n "$name" -o "$LOGS/$name-$kernel"
	-a "rcupdate.rcu_expedited=1 trace_buf_size=16K" -x "BUG: KCSAN|$stock_warning"
	-f "$TMP/churn-mix:/bin/churn-mix" -p "$HERE/churn-read.c" -p "$TESTS/agent.c"
	-p "$TOP/selftests/ftrace/trace_block.c")
# By default KCSAN watches one access in 4,000, and sees no race in a whole run. The
# whole mix records events, and would crawl if as many were watched as in a busy one.
if [[ " $* " == *" busy "* ]]; then
	options+=(-T -c 2 -a kcsan.skip_watch=40)
elif has "$kernel" kasan || has "$kernel" kcsan; then
	options+=(-V -c 2 -a "kcsan.skip_watch=200 kcsan.udelay_task=20 kcsan.udelay_interrupt=2")
fi
if [[ ${1:-} == module ]]; then
	module=$("$TESTS/module/build.sh" "$kernel")
	options+=(-f "$module:/trace_stats.ko")
	shift
fi

# Tracing races on purpose in many places, so KCSAN's reports are sorted by stack.
no_race_is_ours() {
	local log=$LOGS/guest-$kernel-$name.log
	nm --defined-only "$dir"/build/kernel/trace/trace_memory*.o | awk '$2 ~ /[tT]/ { print $3 }' >"$TMP/ours"
	nm --defined-only "$dir"/build/kernel/trace/*.o | awk '$2 ~ /[tT]/ && $3 ~ /_mem($|[_.])|^rb_count_/ {
		print $3 }' >>"$TMP/ours"
	[[ -s $TMP/ours ]] && tr -d '\r' <"$log" | awk '
		NR == FNR { ours[$1]; next }
		sub(/.*BUG: KCSAN: /, "") { title = $0; seen[title]++ }
		/Reported by Kernel Concurrency Sanitizer/ { title = "" }
		title && split($NF, frame, "+") == 2 && frame[1] in ours { bad[title] }
		END {
			for (title in seen)
				print "# " (title in bad ? "OURS" : "not ours") ", " seen[title] " times: " title
			for (title in bad)
				exit 1
		}' "$TMP/ours" -
}

"$LIB/deps.sh" "$(<"$dir/arch")"
guest_cc "$(<"$dir/arch")" "$TMP/churn-mix" "$HERE"/churn-{mix,ops,owners}.c
echo "# seed $seed"
"$TESTS/boot.sh" "${options[@]}" "$kernel" "$HERE/churn.guest.sh" "$seed" "$rounds" "$operations" "$@"
if has "$kernel" kcsan; then
	check "no data race involves our code" no_race_is_ours
fi
plan

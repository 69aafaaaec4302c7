# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh disable=SC2034
# Helpers for the tests of tracemem in a guest.
. /tests/lib.guest.sh

T=/sys/kernel/tracing
CPUS=$(nproc)
PAGE_KB=$(page_kb)

# field NAME: the first member of that name in the JSON on standard input.
field() {
	sed -n "/^ *\"$1\": /{s/^[^:]*: //;s/,\$//;s/\"//g;p;q}"
}

# cell INSTANCE COLUMNS: in KiB, with spaces between them.
cell() {
	tracemem --raw --noheadings --kb --instance "$1" --output "$2" 2>/dev/null
}

held() {
	tracemem --summary --json | field total
}

# as_user ARG...: tracemem without root. This busybox has no su.
as_user() {
	start-stop-daemon -S -c user:user -n none -a /bin/tracemem -- "$@"
}

# contains TEXT PART
contains() {
	case $1 in *"$2"*) return 0 ;; esac
	echo "# '$2' is not in: $1"
	return 1
}

# refused NAME PART COMMAND...: status 1, and one line that has PART.
refused() {
	_title=$1 _part=$2
	shift 2
	_said=$("$@" 2>&1)
	same "$_title: status and lines" "$? $(echo "$_said" | wc -l)" '1 1'
	check "$_title: cause and remedy" contains "$_said" "$_part"
}

# mark INSTANCE COUNT: write events on CPU 0, and leave no file open.
mark() {
	# shellcheck disable=SC2016
	taskset 1 sh -c 'i=0; while [ $i -lt $1 ]; do echo "event $i"; i=$((i + 1)); done' sh "$2" \
		>"$T/instances/$1/trace_marker" 2>/dev/null
}

# Names that would run, break a line or drive a terminal if they were not escaped.
NEWLINE='
'
EVIL="a b'\"\$(touch pwned)\`touch pwned\`;\\012%s$(printf '\033[31m\377\t')$NEWLINE"
RETURN=$(printf 'return\r')

remove_instances() {
	for _dir in "$T"/instances/*; do
		[ ! -d "$_dir" ] || rmdir "$_dir"
	done
}

# step N LABEL: those lines of the Nth step in /tmp/advice. LABEL is a regex.
step() {
	awk -v n="$1." '/^[^ ]/ { on = $1 == n } on' /tmp/advice | sed -nE "s/^   ($2): *//p"
}

# counted N LABEL: the KiB that the Nth step frees or costs, or their known part.
counted() {
	step "$1" "$2" | sed 's/.* //;s/unknown/0/'
}

# step_titled TEXT: the number of the first step that has it in its title.
step_titled() {
	grep -E '^[0-9]+\. ' /tmp/advice | grep -F "$1" | sed 's/\..*//;q'
}

# unfolded ARG...: tracemem's output with one space for every gap and line end.
unfolded() {
	tracemem "$@" | sed 's/^ *| //' | tr -s ' \n' '  '
}

# metric SERIES: its value in KiB.
metric() {
	tracemem --prometheus | grep -F "tracemem_$1 " | awk '!/^#/ { print $NF / 1024 }'
}

# kernel_kb: the pages, slab and vmalloc that the kernel holds, by /proc alone.
# Much is freed only after a grace period or two.
kernel_kb() {
	for _ in 1 2; do
		sleep 0.5
		echo 2 >/proc/sys/vm/drop_caches
	done
	echo $(($(lost_kb) + $(meminfo Slab) + $(meminfo VmallocUsed)))
}

# unexplained_kb: as tracemem lost has it.
unexplained_kb() {
	fold_counters
	tracemem lost --json | field unexplained_kb
}

#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Usage: android.sh [KERNEL]
# The patch for Android's framework: MemInfoReader with and without it, under the
# JDK, on the files in saved/ or on new ones from KERNEL.
# test:
# test-all: android
. "$(dirname "$0")/../lib.sh"

READER=core/java/com/android/internal/util/MemInfoReader.java
UTIL=core/java/com/android/internal/os/ProcStatsUtil.java
PAGES=sys/kernel/tracing/trace_stats/page_memory_kb

"$LIB/deps.sh" android-framework
source=$("$HERE/source.sh")
scratch
cd "$TMP"
if (($#)); then "$HERE/save.sh" "$1" "$TMP"; else cp -r "$HERE"/saved/* .; fi

# tree NAME [SED]: a repository of Debian's files, with that edit to the class.
tree() {
	cp -r "$source" "$1"
	sed -i "${2:-}" "$1/$READER"
	our_git -C "$1" init -q
	our_git -C "$1" add .
	our_git -C "$1" commit -qm "Android 14"
}

apply() {
	our_git -C "$1" am -q --whitespace=error "$TOP"/patches/aosp/*.patch
}

tree stock
tree patched
check "git am takes the patch" apply patched
check "its lines fit Android's 100 columns" absent '^\+.{101}' <(git -C patched diff HEAD^)
# shellcheck disable=SC2016
tree later 's/^\(.*MEMINFO_PAGE_TABLES]\);/\1\n + more;/; s/^ *return size;/\n size += others();\n\n&/'
check "and where later releases have more terms, before and after ours" apply later

# Files that must change no figure. Each is a machine of that name.
declare -A bad=([empty]='' [blank]='\n' [word]='many\n' [unit]='1024 kB\n' [fraction]='10.5\n'
	[binary]='\0\377\n' [negative]='-1024\n' [huge]='9223372036854775807\n'
	[too-long]='99999999999999999999\n')
for name in "${!bad[@]}" missing no-tracefs unopenable unreadable; do
	cp -r after "$name"
	rm "$name/$PAGES"
	case $name in
	missing) ;;
	no-tracefs) rm -r "$name/sys" ;;
	# Modes do not stop root.
	unopenable) mkdir "$name/$PAGES" ;;
	# It opens, but a read at its start fails.
	unreadable) ln -s /proc/self/mem "$name/$PAGES" ;;
	*) printf %b "${bad[$name]}" >"$name/$PAGES" ;;
	esac
	machines+=("$name")
done

for tree in stock patched; do
	# The reader of files is Android's own too, but it opens the saved ones.
	sed -i 's/^import java.io.FileInputStream;/import saved.FileInputStream;/' $tree/$UTIL
	grep -q '^import saved' $tree/$UTIL || die "$UTIL would read this machine's files"
	check "the $tree class compiles without a warning" javac -Xlint:all -Werror -d $tree/classes \
		$tree/$READER $tree/$UTIL "$HERE"/stand-ins/*.java "$HERE/Dumpsys.java"
	java -cp $tree/classes Dumpsys before after "${machines[@]}" >$tree/figures 2>$tree/log ||
		echo "status $?" >>$tree/log
	same "it throws nothing, logs nothing and keeps to StrictMode" "[$(grep -v '^Picked up ' $tree/log)]" "[]"
done

# figure TREE MACHINE NAME
figure() {
	sed -n "s/^$2 $3 //p" "$1/figures"
}

# rise TREE NAME
rise() {
	echo $(($(figure "$1" after "$2") - $(figure "$1" before "$2")))
}

# ram TREE MACHINE: used, free and lost.
ram() {
	grep -E "^$2 (used|free|lost) " "$1/figures" | cut -d' ' -f2- | xargs
}

# The per-CPU free lists move by tens of megabytes from run to run, so take them out.
# Each CPU of each instance has room for 1,408 kB of events, and takes a few pages more.
lists=$(rise stock per_cpu_free)
echo "# without the patch, lost RAM rises by $(rise stock lost) kB; the free lists are $lists of that"
near "the rest is the buffers, in kB" $(($(rise stock lost) - lists)) $((24 * 8 * 1408)) 10000
near "with the patch, it stays" $(($(rise patched lost) - lists)) 0 2048
for machine in before after; do
	same "$machine: used RAM gains page_memory_kb" \
		$(($(figure patched $machine used) - $(figure stock $machine used))) "$(<$machine/$PAGES)"
	same "$machine: free RAM is as it was" "$(figure patched $machine free)" "$(figure stock $machine free)"
done
same "files opened by what an app can call" "$(figure patched after opens_by_app)" 0
same "and by the getter" "$(figure patched after opens)" 1
for name in "${machines[@]}"; do
	same "$name: as without the patch" "$(ram patched "$name")" "$(ram stock after)"
done
plan

#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# tracemem's own tests, under ASan and UBSan and with promtool, and its
# installation from a copy of the sources. The run with 1.8 has that libtracefs.
# test:
# test-all: 1.8
. "$(dirname "$0")/../lib.sh"

"$LIB/deps.sh" tracemem tracemem-test
scratch

# Unpacked, since installing the package would start a server.
promtool() {
	local tool=$CACHE/tracemem/promtool
	lock promtool
	if [[ ! -e $tool ]]; then
		"$LIB/unpack.sh" bookworm "$TMP/prometheus" prometheus
		mkdir -p "${tool%/*}"
		mv "$TMP/prometheus/usr/bin/promtool" "$tool"
	fi
	echo "$tool"
}

options=()
if [[ ${1:-} ]]; then
	libs=$("$TOP/tools/tracemem/scripts/static-libs.sh" amd64 "$1")
	mkdir "$TMP/lib"
	cp "$libs"/usr/lib/libtrace{fs,event}.a "$TMP/lib"
	options=(CPPFLAGS="-isystem $libs/usr/include/tracefs -isystem $libs/usr/include/traceevent"
		LDFLAGS="-L$TMP/lib")
fi
PROMTOOL=$(promtool)
export PROMTOOL
make -sC "$TOP/tools/tracemem" -j"$JOBS" O="$CACHE/tracemem/unit${1:+-$1}" "${options[@]}" check \
	>"$TMP/results" || fail "make check ended with status $?"
relay <"$TMP/results"
if [[ ${1:-} ]]; then
	check "that was with libtracefs's own tracefs_instance_get_stat()" \
		grep -q HAVE_TRACEFS_1_8 "$CACHE/tracemem/unit-$1/sanitized/flags"
	plan
	exit
fi

mkdir -p "$TMP"/clone/{tools,trace_stats} "$TMP/stage dir"
tar -C "$TOP" --exclude=build -c tools/tracemem trace_stats/VERSION | tar -C "$TMP/clone" -x
for verb in install uninstall; do
	make -sC "$TMP/clone/tools/tracemem" $verb CFLAGS=-O0 PREFIX=/opt/t DESTDIR="$TMP/stage dir"
	files=$(cd "$TMP/stage dir" && find . -type f -printf '%m %P\n' | sort | xargs)
	if [[ $verb == install ]]; then
		check "make install: $files" test "$files" = "644 opt/t/share/bash-completion/completions/tracemem \
644 opt/t/share/man/man8/tracemem.8 755 opt/t/bin/tracemem"
		check "what it installed runs" \
			test "$("$TMP/stage dir/opt/t/bin/tracemem" --version)" = "tracemem $(<"$TOP/trace_stats/VERSION")"
	else
		check "make uninstall" test -z "$files"
	fi
done

make -sC "$TOP" tracemem STATIC=1 CFLAGS=-O0 O="$TMP/static"
check "STATIC=1 gives a file that needs no other" \
	absent 'INTERP|DYNAMIC' <(readelf -l "$TMP/static/tracemem")
check "which runs" grep -q '^tracemem [0-9]' <("$TMP/static/tracemem" --version)
plan

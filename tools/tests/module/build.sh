#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Usage: build.sh KERNEL [falsified]
# Build the module in the cache for a kernel of kernel.sh, from the sources that
# DKMS would get, and print the path of trace_stats.ko; or that of a copy which
# has the parameters of falsify.h.
. "$(dirname "$0")/../lib.sh"

name=${1:?usage: build.sh KERNEL}
kernel=$("$VM/kernel.sh" "$name")
dir=$CACHE/module/${kernel##*/}
scratch
sources=$(make -sC "$TOP" dkms-source DESTDIR="$TMP")
built_for=$(cat "$kernel"/{built,config} | sha1sum)
want=$(cd "$sources" && { echo "$built_for"; cat "$HERE/checked.h"; find . -type f | sort | xargs sha1sum; } | sha1sum)

checked=()
! has "$name" kasan ||
	checked=(CFLAGS_host.o="-include $dir/checked.h" CFLAGS_walk/relay.o=-Dts_peek=ts_peek_in_relay)

# build NAME [ARG]...: make NAME.ko
build() {
	step "building $1.ko for $name" "$LOGS/module-$name.log" \
		"$VM/kbuild.sh" "$name" M="$dir/src" KCFLAGS=-Werror "${checked[@]}" "${@:2}" modules
	# Guests that are starting may be copying the last one.
	"$(cross "$(<"$kernel/arch")")strip" --strip-debug -o "$dir/new.ko" "$dir/src/trace_stats/trace_stats.ko"
	mv "$dir/new.ko" "$dir/$1.ko"
}

lock "module-${dir##*/}"
if [[ $(cat "$dir/built" 2>/dev/null) != "$want" ]]; then
	# Keep the objects only if they are from a finished build for this kernel.
	[[ -e $dir/built && $(cat "$dir/kernel") == "$built_for" ]] || rm -rf "$dir"
	mkdir -p "$dir/src"
	rm -f "$dir/built" "$dir/falsified.ko"
	echo "$built_for" >"$dir/kernel"
	rsync -rc "$sources/" "$dir/src"
	cp "$HERE/checked.h" "$dir"
	build trace_stats
	echo "$want" >"$dir/built"
fi
if [[ ${2:-} ]] && ! { [[ -e $dir/falsified.ko ]] && cmp -s "$HERE/falsify.h" "$dir/falsify.h"; }; then
	rm -f "$dir/falsified.ko"
	cp "$HERE/falsify.h" "$dir"
	build falsified CFLAGS_types.o="-include $dir/falsify.h"
fi
echo "$dir/${2:-trace_stats}.ko"

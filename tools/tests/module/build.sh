#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Usage: build.sh KERNEL
# Build the module in the cache for a kernel of kernel.sh, from the sources that
# DKMS would get, and print the path of trace_stats.ko.
. "$(dirname "$0")/../lib.sh"

name=${1:?usage: build.sh KERNEL}
kernel=$("$VM/kernel.sh" "$name")
dir=$CACHE/module/${kernel##*/}
scratch
sources=$(make -sC "$TOP" dkms-source DESTDIR="$TMP")
built_for=$(cat "$kernel"/{built,config} | sha1sum)
want=$(cd "$sources" && { echo "$built_for"; find . -type f | sort | xargs sha1sum; } | sha1sum)

lock "module-${dir##*/}"
if [[ $(cat "$dir/built" 2>/dev/null) != "$want" ]]; then
	# Keep the objects only if they are from a finished build for this kernel.
	[[ -e $dir/built && $(cat "$dir/kernel") == "$built_for" ]] || rm -rf "$dir"
	mkdir -p "$dir/src"
	rm -f "$dir/built"
	echo "$built_for" >"$dir/kernel"
	rsync -rc "$sources/" "$dir/src"
	# shellcheck disable=SC2046
	step "building the module for $name" "$LOGS/module-$name.log" \
		make -C "$kernel/build" -j "$JOBS" $(<"$kernel/flags") M="$dir/src" KCFLAGS=-Werror modules
	# Guests that are starting may be copying the last one.
	cp "$dir/src/trace_stats/trace_stats.ko" "$dir/new.ko"
	"$(cross "$(<"$kernel/arch")")strip" --strip-debug "$dir/new.ko"
	mv "$dir/new.ko" "$dir/trace_stats.ko"
	echo "$want" >"$dir/built"
fi
echo "$dir/trace_stats.ko"

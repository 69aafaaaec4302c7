#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Usage: kernel.sh NAME
# Bring a kernel up to date and print its directory. NAME is in the table
# "kernels", with or without -plain, or is debian-BASE; see stock.sh.
#
# The directory has: image; config; arch, Debian's name for it; modules/;
# build, the KDIR for modules; and flags, which make needs with that KDIR.
. "$(dirname "$0")/lib.sh"
. "$VM/tree.sh"

name=${1:?usage: kernel.sh NAME}
[[ $name != debian-* ]] || exec "$VM/stock.sh" "${name#debian-}"
describe "$name"
source=$("$VM/source.sh" "$base")
id=${source##*/}
dir=$CACHE/kernels/$name${id#"$base"}
tree=$dir/linux
if [[ $name == *-plain ]]; then
	commit=base twin=${name%-plain}${id#"$base"}
else
	commit=$("$SERIES/apply.sh" "$base") twin=$name-plain${id#"$base"}
fi

# The kernel with or without the series shares most of its objects.
seed() {
	local objtool=$CACHE/kernels/$twin/linux/obj/tools/objtool/objtool
	lock "kernel-$twin"
	say "starting $name from the objects of $twin"
	mkdir -p "$tree"
	touch "$dir/seeding"
	find "$CACHE/kernels/$twin/linux" -mindepth 1 -maxdepth 1 ! -name obj ! -name .index \
		-exec cp -al -t "$tree" {} +
	cp -a "$CACHE/kernels/$twin"/linux/{obj,.index} "$tree"
	# The host tools do use absolute paths. Every object depends on objtool, so
	# build it again here and give it back its age.
	if [[ -e $objtool ]]; then
		step "building objtool" "$LOGS/build-$name.log" kmake "$tree" tools/objtool
		find "$tree/obj/tools" -exec touch -r "$objtool" {} +
	fi
	rm "$dir/seeding"
}

# shellcheck disable=SC2086
want=$(cd "$VM/config" && { echo "$commit"; cat $fragments; } | sha1sum)
lock "kernel-${dir##*/}"
if [[ $(cat "$dir/built" 2>/dev/null) != "$want" ]]; then
	"$LIB/deps.sh" kernel "$arch"
	[[ ! -e $dir/seeding ]] || rm -rf "$dir"
	[[ -d $dir || ! -e $CACHE/kernels/$twin/built ]] || (seed)
	rm -f "$dir/built"
	checkout "$source" "$commit" "$tree"
	# shellcheck disable=SC2086
	configure "$tree" $fragments
	image=x86/boot/bzImage
	[[ $arch != arm64 ]] || image=arm64/boot/Image
	# A build that was killed outright can leave truncated objects that look new.
	[[ ! -e $dir/building ]] || find "$tree/obj" -name '*.[oa]' -size 0 -delete
	touch "$dir/building"
	# shellcheck disable=SC2046,SC2086
	step "building kernel $name" "$LOGS/build-$name.log" kmake "$tree" "${image##*/}" modules \
		$(cd "$VM/config" && header <(cat $fragments) make)
	install -m 644 "$tree/obj/arch/$image" "$dir/image"
	cp "$tree/obj/.config" "$dir/config"
	mkdir -p "$dir/modules"
	find "$tree/obj" -name '*.ko' -exec cp -t "$dir/modules" {} +
	ln -sfn linux/obj "$dir/build"
	echo "$arch" >"$dir/arch"
	arch_flags "$arch" >"$dir/flags"
	rm "$dir/building"
	echo "$want" >"$dir/built"
fi
echo "$dir"

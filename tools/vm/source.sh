#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Usage: source.sh BASE
# Print the directory of the cached, unpatched source of Linux BASE. It comes
# from Debian, or is a copy of $KSRC if that is a tree of this base.
#
# Its git repository, DIR.git, tracks only the directories that the series may
# touch, as the tag "base": adding all of Linux would cost a minute and 1 GB.
. "$(dirname "$0")/lib.sh"

base=$1
[[ $base =~ ^[0-9]+\.[0-9]+$ ]] || die "'$base' is not a base such as 7.3"
tracked=(MAINTAINERS kernel/trace kernel/{kprobes,relay}.c fs/tracefs include/linux arch/arm64/kvm
	Documentation/trace tools/testing/selftests/ftrace)
id=$(source_id "$base")
dir=$CACHE/source/$id

fetch() {
	obtainable "$base" || die "Debian has no source of Linux $base; give a tree with KSRC="
	"$LIB/unpack.sh" "$(suite_of "$base")" "$TMP" "linux-source-$base"
	step "unpacking Linux $base" "$LOGS/unpack-$base.log" tar -C "$dir" --strip-components=1 \
		--no-same-owner -I 'xz -T0' -xf "$TMP/usr/src/linux-source-$base.tar.xz"
}

copy() {
	step "copying $KSRC" "$LOGS/unpack-$base.log" rsync -a --chmod=u+w --exclude=/.git "$KSRC/" "$dir"
	step "cleaning the copy" "$LOGS/unpack-$base.log" make -C "$dir" mrproper
}

lock "source-$id"
if [[ ! -e $dir.done ]]; then
	"$LIB/deps.sh" kernel
	scratch
	rm -rf "$dir" "$dir.git"
	mkdir -p "$dir" "$dir.git"
	if [[ $id == "$base" ]]; then fetch; else copy; fi
	git -C "$dir.git" init -q -b base-tree
	git -C "$dir.git" config gc.auto 0
	touch "$dir.done"
fi
if [[ $(<"$dir.done") != "${tracked[*]}" ]]; then
	cd "$dir.git"
	git checkout -qf base-tree 2>/dev/null || true
	(cd "$dir" && cp -a --parents "${tracked[@]}" "$dir.git")
	git add -f .
	our_git commit -q --allow-empty -m "Linux $(make -sC "$dir" kernelversion)"
	git tag | xargs -r git tag -d >/dev/null
	git tag base
	echo "${tracked[*]}" >"$dir.done"
fi
echo "$dir"

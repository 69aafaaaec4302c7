# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2153,SC2154
# Compiling just the files that the series touches, in a tree that is kept for
# one configuration. Source this after lib.sh and tree.sh.

# open_tree BASE [FRAGMENT]...: the configuration of kernel BASE, and then these.
# Sets tree, repo, series (its last commit) and touched.
open_tree() {
	local name
	describe "$1"
	fragments+=" ${*:2}"
	"$LIB/deps.sh" kernel
	source=$("$VM/source.sh" "$base")
	series=$("$SERIES/apply.sh" "$base")
	repo=$source.git
	name=$(IFS=- && echo "${source##*/}-${*:2}")
	tree=$CACHE/compile/${name%-}
	note_touched "$series"
	lock "compile-${tree##*/}"
}

# note_touched COMMIT: set touched to the C files that it has changed or added.
note_touched() {
	mapfile -t touched < <(git -C "$repo" diff --name-only base "$1" -- '*.c' ':!tools')
}

# compile COMMIT [MAKE ARG]...: sets objects to those that this configuration builds.
compile() {
	checkout "$source" "$1" "$tree"
	# shellcheck disable=SC2086
	configure "$tree" $fragments
	mapfile -t objects < <(configured kernel/trace kernel fs/tracefs | sort -u |
		grep -xFf <(printf '%s\n' "${touched[@]/%.c/.o}"))
	((${#objects[@]})) && kmake "$tree" -s "${@:2}" "${objects[@]}"
}

# configured DIR...: the objects that their Makefiles build in, with the parts of composite ones.
configured() {
	local dir
	for dir; do
		# shellcheck disable=SC2016
		make -sC "$tree" -f obj/.config -f "$dir/Makefile" src="$dir" list --eval \
			'list: ; @printf "$(src)/%s\n" $(foreach o,$(obj-y),$(o) $($(o:.o=-y)) $($(o:.o=-objs)))'
	done
}

# builds KERNEL COMMIT: it compiles, and needs only its own symbols and the unpatched kernel's.
builds() {
	local plain
	plain=$("$VM/kernel.sh" "$1-plain") || return
	note_touched "$2"
	compile "$2" KCFLAGS='-Werror -g0' && (cd "$tree/obj" && nm -g "${objects[@]}" "$plain/build/vmlinux") | awk '
		$1 == "U" { needed[$2] } NF == 3 { defined[$3] }
		END { for (name in needed) if (!(name in defined)) print name }' | absent .
}

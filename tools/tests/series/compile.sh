# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2153,SC2154
# Compiling just the files that the series touches, in a tree that is kept for
# one configuration. Source this after lib.sh and tree.sh.

# open_tree BASE [FRAGMENT]...: the configuration of kernel BASE, and then these.
# Sets tree, repo, series (its last commit) and touched (its C files).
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
	mapfile -t touched < <(git -C "$repo" diff --name-only base "$series" -- 'kernel/*.c')
	lock "compile-${tree##*/}"
}

# compile COMMIT [MAKE ARG]...: sets objects to those that this configuration builds.
compile() {
	checkout "$source" "$1" "$tree"
	# shellcheck disable=SC2086
	configure "$tree" $fragments
	# shellcheck disable=SC2016
	mapfile -t objects < <(make -sC "$tree" -f obj/.config -f kernel/trace/Makefile src=kernel/trace \
		--eval 'list: ; @printf "kernel/trace/%s\n" $(obj-y) $(if $(CONFIG_FUNCTION_TRACER),ftrace.o)' list |
		grep -Ff <(printf '%s\n' "${touched[@]/%.c/.o}"))
	((${#objects[@]})) && kmake "$tree" -s "${@:2}" "${objects[@]}"
}

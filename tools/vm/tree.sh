# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034
# Build trees in the cache. Source this after lib.sh.
#
# A tree is hard links to the source, with the objects in its obj/. kbuild then
# uses relative paths, so a copy of a tree is as up to date as the original.

# describe NAME: set base, arch and fragments from the table of kernels.
# $FRAGMENTS adds to those of a tree from $KSRC: names in config/, or full paths.
describe() {
	read -r _ base arch fragments < <(awk -v n="${1%-plain}" '$1 "" == n' "$VM/kernels") ||
		die "unknown kernel '$1'; see $VM/kernels"
	[[ $base != newest ]] || base=$(newest)
	[[ ${1%-plain} != "$base" || $base != "$(newest)" ]] || fragments+=" btf"
	[[ ! ${KSRC:-} || $(tree_base "$KSRC") != "$base" ]] || fragments+=" ${FRAGMENTS:-}"
	[[ $base != 6.12 || " $fragments " != *" btf "* ]] || fragments+=" inet"
}

# checkout SOURCE COMMIT TREE: bring TREE to COMMIT. Only files that differ are
# replaced, and never in place, which would write through the links.
checkout() {
	local work=(git -C "$3" --git-dir="$1.git/.git" --work-tree=.)
	local -x GIT_INDEX_FILE=$3/.index
	if [[ ! -e $3/.linked ]]; then
		rm -rf "$3"
		mkdir -p "${3%/*}"
		cp -al "$1" "$3"
		"${work[@]}" read-tree base
		touch "$3/.linked"
	fi
	rm -f "$3/.index.lock"
	"${work[@]}" update-index -q --refresh >/dev/null || true
	"${work[@]}" read-tree -u --reset "$2"
}

# arch_flags ARCH: what make needs to build for a Debian architecture.
arch_flags() {
	case $1 in
	amd64) echo ARCH=x86_64 ;;
	i386) echo ARCH=i386 ;;
	arm64) echo ARCH=arm64 LLVM=-19 ;;
	esac
}

# kmake TREE ARG...: run the kernel's make for $arch. It would take our $KVM for a path.
kmake() {
	# shellcheck disable=SC2046
	KBUILD_BUILD_USER=trace_stats KBUILD_BUILD_HOST=localhost KBUILD_BUILD_VERSION=1 \
		KBUILD_BUILD_TIMESTAMP=2026-01-01 \
		env -u KVM nice -n 15 make -C "$1" O=obj -j "$JOBS" $(arch_flags "$arch") "${@:2}"
}

# configure TREE FRAGMENT...: tinyconfig plus the fragments, the last one winning.
# An option that the tree knows and that did not take is an error, unless it is
# "transitional": an old name, which Kconfig reads and never writes.
configure() {
	local tree=$1 want=$1/obj/fragments option
	shift
	mkdir -p "$tree/obj"
	(cd "$VM/config" && cat "$@") | grep '^CONFIG_' | tac | sort -s -u -t= -k1,1 >"$want.new"
	sha1sum <"$tree/kernel/trace/Kconfig" | sed 's/^/# /' >>"$want.new"
	! cmp -s "$want.new" "$want" || return 0
	rm -f "$want"
	kmake "$tree" tinyconfig >/dev/null 2>&1
	cat "$want.new" >>"$tree/obj/.config"
	kmake "$tree" olddefconfig >/dev/null 2>&1
	while IFS='=' read -r option _; do
		! grep -rqzP --include='Kconfig*' "(?m)^(menu)?config ${option#CONFIG_}\n(?!(\t.*\n)*\ttransitional)" "$tree" ||
			die "$option could not be set in $tree/obj/.config"
	done < <(grep '^CONFIG_' "$want.new" | grep -v '=n$' | grep -vxFf "$tree/obj/.config")
	mv "$want.new" "$want"
}

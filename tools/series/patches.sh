# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034
# How a series in git becomes files of this project. Source this after lib.sh.

COPY_DIRS=(kernel selftests Documentation/trace)
# How many patches every tree must take. Any of the later ones can be skipped.
CORE=8
export PYTHONDONTWRITEBYTECODE=1

# line_field LINE COLUMN: from the table of lines; nothing for "-".
line_field() {
	awk -v line="$1" -v column="$2" '$1 "" == line && $column != "-" { print $column }' "$SERIES/lines"
}

all_lines() {
	awk '!/^#/ { print $1 }' "$SERIES/lines"
}

# The lines that are not made of links, newest first
full_lines() {
	awk '!/^#/ && $2 == "-" { print $1 }' "$SERIES/lines"
}

newest_base() {
	full_lines | sed -n 1p
}

# subject PATCH: its title, which names the same patch in every folder.
subject() {
	git mailinfo /dev/null /dev/null <"$1" | sed -n 's/^Subject: //p'
}

# base_of LINE: the version whose releases a folder is for, such as 6.12 for 6.12.0.
base_of() {
	cut -d. -f1,2 <<<"$1"
}

# lines_of BASE: its folders.
lines_of() {
	all_lines | grep -xE "${1/./\\.}(\.0)?" || true
}

# best_line TREE: the folder that fits a kernel tree best.
best_line() {
	"$SERIES/fit.sh" "$1" | sed -n '1s,.*patches/v,,p'
}

# origin LINE NAME: the folder that has the original of the patch with that file name.
origin() {
	local exception fields
	read -ra fields < <(awk -v line="$1" '$1 "" == line' "$SERIES/lines")
	for exception in "${fields[@]:3}"; do
		[[ ! $2 =~ ${exception#*:} ]] || { echo "${exception%%:*}" && return; }
	done
	line_field "$1" 2
}

# write_patches REPO FROM TO DIR [SOURCE]...: quoting only lines that one of the sources has.
write_patches() {
	our_git -C "$1" format-patch -q --zero-commit --no-signature --abbrev=12 -U1000000 \
		-o "$4" "$2..$3"
	"$SERIES/narrow.py" "$CORE" "$4" "${@:5}"
}

# write_cover LINE DIR: the cover letter for the patches in DIR.
write_cover() {
	local patches=("$2"/*.patch) patch commit number=0
	commit=$(line_field "$1" 3)
	{
		sed "s/@COUNT@/${#patches[@]}/; s/@CORE@/$CORE/; s/@LINE@/$1/" "$TOP/patches/cover-letter.in"
		echo
		for patch in "${patches[@]}"; do
			printf '%4d  %s\n' $((++number)) "$(subject "$patch")"
		done
		[[ ! $commit ]] || printf '\nbase-commit: %s\n' "$commit"
	} >"$2/cover-letter.txt"
}

# write_links LINE DIR: the folder of a line that is the same as another. A patch
# that has another number where it comes from is a copy, with the number of this line.
write_links() {
	local patch name from
	mkdir "$2"
	for patch in "$TOP/patches/v$(line_field "$1" 2)"/*.patch; do
		name=${patch##*/}
		from=$(echo "$TOP/patches/v$(origin "$1" "$name")"/????-"${name#*-}")
		sed -E "1,/^Subject:/s,\[PATCH [0-9/]+\],$(grep -om 1 '\[PATCH [0-9/]*\]' "$patch")," "$from" >"$2/$name"
		if [[ $from != "$TOP/patches/v$1"/* ]] && cmp -s "$from" "$2/$name"; then
			ln -sf "..${from#"$TOP/patches"}" "$2/$name"
		fi
	done
}

# write_copies REPO COMMIT DIR: the added files, where the project keeps them.
write_copies() {
	mkdir -p "$3"
	git -C "$1" diff --name-only --diff-filter=A base "$2" | xargs git -C "$1" archive "$2" |
		tar -C "$3" -x --transform 's,^tools/testing/selftests,selftests,'
}

# edit_tree LINE: where edit.sh keeps its tree.
edit_tree() {
	echo "$CACHE/edit/$1"
}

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

# The lines that have patches of their own, newest first
own_lines() {
	awk '!/^#/ && $2 == "-" { print $1 }' "$SERIES/lines"
}

newest_base() {
	own_lines | sed -n 1p
}

# subject PATCH: its title, which names the same patch in every folder.
subject() {
	git mailinfo /dev/null /dev/null <"$1" | sed -n 's/^Subject: //p'
}

# write_patches REPO FROM TO DIR
write_patches() {
	our_git -C "$1" format-patch -q --zero-commit --no-signature --abbrev=12 -U1000000 \
		-o "$4" "$2..$3"
	"$SERIES/narrow.py" "$CORE" "$4"/*.patch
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
		[[ ! $commit ]] || printf '\n%s\n%s\n\nbase-commit: %s\n' \
			"The commit below is the first release of the line. A few of the later" \
			"patches need fixes from its stable releases, and are skipped there." "$commit"
	} >"$2/cover-letter.txt"
}

# write_links LINE DIR: the folder of a line that has no patches of its own.
write_links() {
	local same other words patch name from
	same=$(line_field "$1" 2)
	IFS=: read -r other words <<<"$(line_field "$1" 4)"
	if [[ ! $other ]]; then
		ln -s "v$same" "$2"
		return
	fi
	mkdir "$2"
	for patch in "$TOP/patches/v$same"/*.patch; do
		name=${patch##*/}
		from=$patch
		[[ ! $name =~ $words ]] || from=$(echo "$TOP/patches/v$other"/????-"${name#*-}")
		ln -s "..${from#"$TOP/patches"}" "$2/$name"
	done
}

# write_copies REPO COMMIT DIR: the added files, where the project keeps them.
write_copies() {
	mkdir -p "$3"
	git -C "$1" diff --name-only --diff-filter=A base "$2" | xargs git -C "$1" archive "$2" |
		tar -C "$3" -x --transform 's,^tools/testing/selftests,selftests,'
}

# edit_tree BASE: where edit.sh keeps its tree.
edit_tree() {
	echo "$CACHE/edit/$1"
}

# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2016,SC2154
# Part of run.sh: the manual is complete, its examples run, and so does completion.

groff -man -Tascii -ww -P-cbou -rLL=200n "$tests/../tracemem.8" >page 2>warnings
is 'the manual page is well formed' "$(wc -l <warnings)" 0
{
	"$bin/tracemem" --help | grep -oE -- '--[a-z]+'
	{ all_views v1-kernel && on v1-kernel watch -c 1 --json; } | jq -r '.. | objects | keys[]' | grep -vE '_(mem|hex)$'
	{ on v1-kernel --prometheus && on v1-kernel lost --prometheus; } | awk '$2 == "TYPE" { print $3 }'
} | sort -u >names
is "it has all $(wc -l <names) options, members and metrics" \
	"[$(while read -r name; do grep -qw -- "$name" page || echo "$name"; done <names)]" '[]'

mkdir path examples
printf '#!/bin/sh\nexec "%s" --sysroot "%s" "$@"\n' "$bin/tracemem" "$TMP/v1-kernel" >path/tracemem
chmod +x path/tracemem
while read -r example; do
	is "$example" "$(cd examples && PATH=$TMP/path:$PATH sh -ec "$example" &>/dev/null </dev/null; echo $?)" 0
done < <(sed -n 's/^ *\$ \(tracemem\)/\1/p' page "$TOP/Documentation/tracemem.rst")

# completes WORD...: what is offered for the last one.
completes() {
	bash -c '. "$0"; COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)); _tracemem; echo "${COMPREPLY[*]}"' \
		"$tests/../tracemem.bash" "$bin/tracemem" "$@"
}
is 'completion of commands' "$(completes c)" 'cpus capture'
is 'completion of options' "$(completes --s)" '--summary --seconds --samples --sysroot'
is 'completion of columns' "$(completes cpus -o CPU,ol)" 'CPU,OLDEST'
is 'completion of directories' "$(completes capture exa)" examples
is 'completion of instances' "$(completes --sysroot v1-kernel -B re)" "\$'return\\r'"
is 'which runs no name' "$(completes --sysroot v1-kernel -B a >/dev/null; ls pwned 2>/dev/null || echo no)" no

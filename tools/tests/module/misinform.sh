# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2154

# misinform NAME OLD NEW [OLD NEW]...: copy $module to $TMP/NAME.ko, with strings
# replaced by others that are no longer. PAD is how many NULs follow each OLD.
misinform() {
	perl -0777 -e 'my ($pad, %new) = @ARGV;
		$_ = <STDIN>;
		for my $old (keys %new) {
			/(?<!\w)\Q$old\E\0{$pad}/ or die "error: the module has no string $old\n";
			length $new{$old} <= length $old or die "error: $new{$old} is too long\n";
		}
		my $any = join "|", map { quotemeta } keys %new;
		s/(?<!\w)($any)(?=\0{$pad})/pack("a" . length $1, $new{$1})/ge;
		print' "${PAD:-1}" "${@:2}" <"$module" >"$TMP/$1.ko"
}

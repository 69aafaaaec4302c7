#!/usr/bin/perl
# SPDX-License-Identifier: GPL-2.0
# Usage: page-sites.pl TREE
# Print FILE:LINE for the page allocations of tracing in TREE that we count.
# Fail on any that the table page-sites does not know.
use strict;
use warnings;
use File::Basename;
use File::Find;

my $tree = shift or die "usage: page-sites.pl TREE\n";

sub slurp {
	open(my $file, '<', $_[0]) or die "error: $_[0]: $!\n";
	local $/;
	return <$file>;
}

my %known;
for (grep { !/^#/ } split /\n/, slurp(dirname($0) . '/page-sites')) {
	my ($file, $function, $calls, $key) = split;
	$known{"$file $function"} = { calls => $calls, counted => $key ne '-' };
}

# The names that gfp.h wraps for profiling cover allocators that are new to us.
my @allocators = (qr/\w*alloc_(?:frozen_)?pages?(?:_\w+)?/, qr/__get_(?:free|dma)_pages?/,
		  'get_zeroed_page', qr/\w*folio_alloc\w*/, 'page_frag_alloc',
		  slurp("$tree/include/linux/gfp.h") =~ /^#define (\w+)\(.*alloc_hooks/mg);

my @files = grep { -e } map { "$tree/$_" } qw(kernel/relay.c arch/arm64/kvm/hyp_trace.c);
find(sub { push @files, $File::Find::name if /\.[ch]$/ }, "$tree/kernel/trace");

my $status = 0;
for my $path (sort @files) {
	my $file = substr($path, length "$tree/");
	my $text = slurp($path);
	my $names = join '|', @allocators;

	# In spite of its name, this takes only slab or vmalloc memory.
	$text =~ s/\brelay_alloc_page_array\b/relay_array/g;

	# Blank comments and strings, and macros once we know which of them allocate:
	# the allocator charges the place where a macro is used.
	$text =~ s{/\*.*?\*/|//[^\n]*|"(?:\\.|[^"\\\n])*"}{$& =~ tr/\n//cdr}gse;
	$text =~ s{^#define (\w+)(?:.*\\\n)*.*}{
		my ($macro, $body) = ($1, $&);
		$names .= "|$macro" if $body =~ /\b(?:$names)\s*\(/;
		$body =~ tr/\n//cdr;
	}gme;

	while ($text =~ /\b(?:$names)\s*(\((?:[^()]++|(?1))*\))/g) {
		my ($before, $call) = (substr($text, 0, $-[0]), $&);
		my $first = 1 + $before =~ tr/\n//;
		my ($function) = $before =~ /.*^(?:\w[^\n(;]*?[ *]|\*)?(\w+)\(/ms;
		my $site = $known{basename($file) . " $function"};

		if (!$site || $site->{calls}-- <= 0) {
			warn "error: $file:$first: $function() allocates pages;",
			     " count them or exclude them, and say which in tools/tests/series/page-sites\n";
			$status = 1;
		} elsif ($site->{counted}) {
			# Compilers differ on which line of a call is its line.
			print "$file:$_\n" for $first .. $first + $call =~ tr/\n//;
		}
	}
}
exit $status;

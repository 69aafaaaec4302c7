# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034
# Helpers for the halves of tests that run on the host.
. "$(dirname "${BASH_SOURCE[0]}")/../vm/lib.sh"
. "$TOP/tools/lib/tap.sh"

TESTS=$TOP/tools/tests
HERE=$(cd "$(dirname "$0")" && pwd)

# Kernel arguments for a persistent instance of 20 MiB, called "boot"
PERSISTENT_ARGS='reserve_mem=20M:2M:trace trace_instance=boot^traceoff@trace'

# The structs that may have a field for what they were charged, as no other code sees them
CHARGED_STRUCTS='trace_probe|trace_probe_event|hist_trigger_data|synth_event|user_event'

# has KERNEL FEATURE: whether tools/vm/features gives a kernel that feature.
declare -A features_of
has() {
	[[ ${features_of[$1]:-} ]] || features_of[$1]=$("$VM/features.sh" "$1") || exit
	grep -q "^$2 " <<<"${features_of[$1]}" || die "tools/vm/features has no '$2'"
	grep -qx "$2 yes" <<<"${features_of[$1]}"
}

# needs KERNEL NAME FEATURE...: succeed if it has them all, and else skip the test NAME.
needs() {
	local feature
	for feature in "${@:3}"; do
		has "$1" "$feature" || { skip "$2" "this kernel lacks $feature"; return 1; }
	done
}

needs_module() {
	! has "$1" series
}

# module_options KERNEL: the options of boot.sh, one a line, that put the module
# at /trace_stats.ko if the kernel needs it.
module_options() {
	! needs_module "$1" || printf '%s\n' -f "$("$TESTS/module/build.sh" "$1"):/trace_stats.ko"
}

# boot_case FILE ARG...: boot.sh with ARGs, for the kernel $kernel, as the lines of a case ask:
#
#   # needs: FEATURE...   or else it is skipped
#   # cpus: N             default 4
#   # append: ARGS        kernel arguments
boot_case() {
	local name cpus
	name=$(basename "$1" .sh) cpus=$(header "$1" cpus)
	# shellcheck disable=SC2046,SC2154
	needs "$kernel" "$name" $(header "$1" needs) || return 0
	"$TESTS/boot.sh" -n "$(basename "$0" .sh)-$name" -c "${cpus:-4}" -a "$(header "$1" append)" "${@:2}" ||
		fail "$name: status $?"
}

# ends_with_plan FILE NAME: whether the last line is the plan of the script NAME.
ends_with_plan() {
	[[ $(tail -n 1 "$1") =~ ^1\.\.[0-9]+" # $2"$ ]]
}

# absent REGEX FILE...: succeed if no line matches, and else show those that do.
absent() {
	local status=0
	grep -E "$@" || status=$?
	((status == 1))
}

# checkpatch ARG...: that of the default kernel.
checkpatch() {
	local linux
	linux=$("$VM/source.sh" "$(newest)")
	# If it finds a repository, it takes that for Linux's and looks there for licences.
	GIT_DIR=/nonexistent "$linux/scripts/checkpatch.pl" --root "$linux" --strict --quiet --terse \
		--no-summary --show-types "$@"
}

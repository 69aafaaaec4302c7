#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# The ways to build the module from Debian's headers, and what comes out.
# "gki KERNEL" is for running by hand, with KSRC=.
# test: object debian-6.12
# test: object debian-6.1
# test: layers debian-6.12
# test: dkms debian-6.12 trixie
# test-all: object debian-5.10
# test-all: object debian-7.2
# test-all: object debian-newest
# test-all: dkms debian-6.12 bookworm
# test-all: dkms debian-6.1 bookworm
# test-all: object newest-plain
# test-all: object kasan-plain
# test-all: checkout debian-6.12
# test-all: kleaf debian-5.10
# test-all: kleaf android-plain
. "$(dirname "$0")/../lib.sh"

"$LIB/deps.sh" module
name=$2
kernel=$("$VM/kernel.sh" "$name")
scratch

quietly() { "$@" >"$TMP/log" 2>&1 || { cat "$TMP/log" >&2; false; }; }

# indirect FILE: each function of FILE that branches through a pointer, whether
# directly or by a thunk. The kernel turns those through pv_ops into direct ones.
# Without retpolines, a switch can jump through a read-only table of its own labels.
indirect() {
	objdump -dr --no-show-raw-insn "$1" | awk '
		pending && !/R_X86_64.*pv_ops/ && !(indexed && /R_X86_64.*\t\.rodata/) { print pending }
		{ pending = ""; indexed = /\tjmpq? +\*0x0\(,%r/ }
		/>:$/ { name = $2; gsub(/^<|(\..*)?>:$/, "", name) }
		/\t(notrack |cs )?(call|jmp)[a-z]* +\*/ || /R_X86_64.*__x86_indirect/ { pending = name }
		END { if (pending) print pending }' | sort -u | xargs
}

# With IBT, a call through a pointer to what the module looks up would fault.
object() {
	local module calls
	module=$("$TESTS/module/build.sh" "$name")
	calls=$(indirect "$module")
	# These go to the walker's own functions, or to those that usage.c gives it.
	check "the only indirect calls are the module's own: $calls" \
		grep -qxE '((ts_count_each|ts_count_part|ts_lose|ts_report|ts_walk_tree) ?)+' <<<"$calls"

	# Each is "call", then a relocation that names the trampoline.
	calls=$(nm "$module" | sed -n 's/.* __SCT__\(ts_.*\)/\1/p' | sort)
	check "each static call has a direct call site: ${calls//$'\n'/ }" test "${calls:-none}" = \
		"$(objdump -dr "$module" | sed -n 's/.*R_X86_64_PLT32\t__SCT__\(ts_[a-z_]*\).*/\1/p' | sort -u)"
}

# A line of "USER PROVIDER SYMBOL" for each use of one of the module's objects by another
uses() {
	(cd "$1" && nm -A -g -P ./*.o walk/*.o) | grep -vE '^\./(trace_stats|.*mod.*)\.o' | tr -d : | awk '
		$3 != "U" { home[$2] = $1; next }
		{ user[++n] = $1; symbol[n] = $2 }
		END { for (i = 1; i <= n; i++) if (symbol[i] in home) print user[i], home[symbol[i]], symbol[i] }'
}

layers() {
	uses "$(dirname "$("$HERE/build.sh" "$name")")/src/trace_stats" >"$TMP/uses"
	same "the objects form no cycle, and main.o is on top" \
		"$(cut -d' ' -f1,2 "$TMP/uses" | tsort 2>&1 | sed -n '1p;/^tsort/p')" ./main.o
	same "the walker uses only the host's interface" \
		"$(awk '$1 ~ /^walk/ && $2 !~ /^walk/ { print substr($3, 1, 8) }' "$TMP/uses" | sort -u)" ts_host_
	same "and includes nothing of a host but walk_env.h" \
		"$(cd "$TOP/trace_stats/walk" && sed -n 's/^#include .\(.*\).$/\1/p' ./*.[ch] | sort -u |
			grep -vxFf <(ls) | xargs)" "../../kernel/trace/trace_memory_keys.h linux/types.h walk_env.h"
}

# dkms SUITE: that release's DKMS, unpacked, with every tree in a scratch directory.
# The module that it installs is then found by modprobe in a guest.
dkms() {
	local version release status headers=$kernel/build modules=$TMP/root/lib/modules
	version=$(<"$TOP/trace_stats/VERSION") release=$(<"$kernel/built")
	"$LIB/unpack.sh" "$1" "$TMP/dkms" dkms
	make -sC "$TOP" dkms-source DESTDIR="$TMP/root" >/dev/null
	mkdir -p "$TMP/state" "$modules/$release"
	# It has no option for where it would create its signing key.
	sed -i "s|/var/lib/dkms/mok|$TMP/mok|" "$TMP/dkms/usr/sbin/dkms"
	run() {
		fakeroot "$TMP/dkms/usr/sbin/dkms" "$@" --sourcetree "$TMP/root/usr/src" \
			--dkmstree "$TMP/state" --installtree "$modules" --kernelsourcedir "$headers"
	}
	check "dkms add" quietly run add "trace_stats/$version"
	check "dkms build" quietly run build "trace_stats/$version" -k "$release" -j "$JOBS"
	check "dkms install" quietly run install "trace_stats/$version" -k "$release" --no-depmod
	check "dkms status" grep -q "^trace_stats/$version, $release.*: installed" <(run status)
	cat >"$TMP/job.sh" <<-EOF
		. /tests/lib.guest.sh
		depmod && modprobe trace_stats
		same "modprobe loads what DKMS installed" "\$(cat /sys/module/trace_stats/version)" $version
		check "it answers" test "\$(key buffers_mem)" -gt 0
		plan
	EOF
	"$TESTS/boot.sh" -c 1 -n module-dkms -f "$modules:lib/modules" "$name" "$TMP/job.sh"

	# The same headers, but that one which the module needs is broken
	cp -rL "$kernel/build" "$TMP/unfit"
	echo '#error unfit' >"$TMP/unfit/include/generated/bounds.h"
	headers=$TMP/unfit
	check "dkms autoinstall succeeds on a kernel that it cannot be built for" \
		quietly run autoinstall -k unfit
	check "and says so" grep -q '^trace_stats: skipping Linux unfit' "$TMP/log"
	check "its log has the cause" grep -q 'error unfit' "$TMP/state/trace_stats/$version/trial-unfit.log"
	status=0
	run build "trace_stats/$version" -k unfit >/dev/null 2>&1 || status=$?
	same "dkms build gives the status that means skipped" "$status" 77

	# A kernel that takes only clang. The trial must get as far as asking for that.
	# DKMS goes by the configuration only where the headers have no vmlinux.
	rm -f "$TMP/unfit/vmlinux"
	printf '%s\n' CONFIG_CC_IS_CLANG=y CONFIG_LD_IS_LLD=y >>"$TMP/unfit/.config"
	# shellcheck disable=SC2016
	printf '%s\n' 'modules:' '	@echo "tools: $(CC) $(LD)"; false' >"$TMP/unfit/Makefile"
	run autoinstall -k clang >/dev/null 2>&1 || true
	check "the trial uses the tools that DKMS would" \
		grep -qx 'tools: clang ld.lld' "$TMP/state/trace_stats/$version/trial-clang.log"
	headers=$kernel/build

	check "dkms remove" quietly run remove "trace_stats/$version" --all --no-depmod
	check "it leaves no module" test -z "$(find "$modules" -name 'trace_stats.ko*')"
}

# In a copy of the checkout without tools/, which has a Makefile beside the Kbuild.
checkout() {
	local option ko=$TMP/top/trace_stats/trace_stats.ko
	mkdir "$TMP/top" "$TMP/broken"
	cp -r "$TOP"/{Makefile,Kbuild,kernel,trace_stats} "$TMP/top"
	cd "$TMP/top"
	check "make module names missing headers" \
		grep -q '^error: no kernel headers in /nowhere' <(make module KDIR=/nowhere 2>&1)
	check "and options that the kernel lacks" grep -q 'this kernel lacks CONFIG_KPROBES, so the module' \
		<(make module KDIR="$kernel/build" CONFIG_KPROBES= CC=false 2>&1)
	check "make -C KDIR M=\$PWD clean" quietly make -C "$kernel/build" M="$PWD" clean
	check "make -C KDIR M=\$PWD modules" quietly make -j "$JOBS" -C "$kernel/build" M="$PWD" modules
	check "that gives trace_stats/trace_stats.ko" rm "$ko"

	# Only preflight.c is told that an option is off, so the rest fits the kernel.
	for option in TRACING KPROBES KALLSYMS_ALL DEBUG_INFO_BTF; do
		printf '#include <linux/module.h>\n#undef CONFIG_%s\n' $option >"$TMP/$option.h"
		check "make module, without CONFIG_$option" quietly make module KDIR="$kernel/build" \
			CFLAGS_preflight.o="-include $TMP/$option.h"
		strip --strip-debug -o "$TMP/broken/$option.ko" "$ko"
	done
	cat >"$TMP/job.sh" <<-'EOF'
		. /tests/module/lib.guest.sh
		for ko in /broken/*.ko; do
			option=CONFIG_$(basename "$ko" .ko)
			refused "no $option" "$ko" "this kernel was built without $option"
		done
		plan
	EOF
	"$TESTS/boot.sh" -c 1 -n module-options -f "$TMP/broken:broken" "$name" "$TMP/job.sh"
}

# The lines that android.rst has for Kleaf, in a tree where "make module" has run.
kleaf() {
	local version
	version=$(<"$TOP/trace_stats/VERSION")
	cd "$(make -sC "$TOP" dkms-source DESTDIR="$TMP")"
	echo '#error left by Kbuild' >trace_stats/trace_stats.mod.c
	sed -n "s/=NUMBER/=$version/; /^  load(/,/^  )/s/^  //p" "$TOP/Documentation/android.rst" >BUILD.bazel
	check "the manual's ddk_module is well formed" "$HERE/kleaf.py" "$TMP/sandbox" <BUILD.bazel
	check "its files and flags build" quietly "$VM/kbuild.sh" "$name" M="$TMP/sandbox" KCFLAGS=-Werror modules
	same "the module's version" "$(modinfo -F version "$TMP/sandbox/trace_stats.ko")" "$version"
}

# On Android's trees, which KSRC= names. GKI exports only what is on one of its lists.
gki() {
	local lists
	mapfile -t lists < <(find "${KSRC:-/nonexistent}"/{android/abi_gki_aarch64*,gki/aarch64/symbols} \
		-type f ! -name '*.stg*' 2>/dev/null)
	((${#lists[@]})) || { skip "GKI's symbol lists" "KSRC= names no tree of Android"; return; }
	nm -uj "$("$HERE/build.sh" "$name")" | sort >"$TMP/used"
	check "the module uses $(wc -l <"$TMP/used") exports" test -s "$TMP/used"
	same "those that are on no list" "[$(awk '{ print $1 }' "${lists[@]}" | sort -u | comm -13 - "$TMP/used" | xargs)]" "[]"
}

"$1" "${@:3}"
plan

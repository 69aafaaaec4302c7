#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Usage: boot.sh [OPTION]... KERNEL SCRIPT [ARG]...
# Boot a kernel (see kernel.sh), run SCRIPT there with sh from
# /sys/kernel/tracing, print its output and exit with its status. A guest that
# hangs, panics or logs a kernel report gives status 99. It has no network.
#
#   -c CPUS       default 4
#   -m MIB        default 2048
#   -a ARGS       more kernel arguments
#   -t SECONDS    when to call it a hang; default 600
#   -f SRC:DEST   copy a file or directory into the guest
#   -p SOURCE.c   compile a program statically, into the guest's /bin
#   -o DIR        receive what the script left in /out
#   -n NAME       name of the log
#   -x REGEX      kernel reports that the caller expects or judges itself
#   -H            start an arm64 kernel at the level of the hypervisor
#   -T            a host thread for each CPU; unsafe if kernel code is patched
#   -V            count time in instructions: a slow guest gets no more ticks than a fast one
#   -i            give a prompt after the script
#
# The guest has the kernel's modules in /modules. It is emulated, unless KVM=1 is in
# the environment, the guest is for x86, and it has no -V, which KVM cannot do.
. "$(dirname "$0")/lib.sh"

cpus=4 memory=2048 append='' limit=600 out='' name='' expected='^$' threads=single interactive=''
files=() programs=() clock=() signal=on el2=off
while getopts "$BOOT_OPTIONS" option; do
	case $option in
	c) cpus=$OPTARG ;;
	m) memory=$OPTARG ;;
	a) append+=" $OPTARG" ;;
	t) limit=$OPTARG ;;
	f) files+=("$OPTARG") ;;
	p) programs+=("$OPTARG") ;;
	o) out=$OPTARG ;;
	n) name=$OPTARG ;;
	x) expected=$OPTARG ;;
	H) el2=on ;;
	T) threads=multi ;;
	V) clock=(-icount "shift=1,sleep=off") append+=" lpj=4000000" ;;
	i) interactive=1 limit=0 signal=off ;;
	*) exit 2 ;;
	esac
done
shift $((OPTIND - 1))
(($# >= 2)) || die "usage: boot.sh [OPTION]... KERNEL SCRIPT [ARG]..."
kernel=$("$VM/kernel.sh" "$1")
arch=$(<"$kernel/arch")
"$LIB/deps.sh" "$arch"
script=$2
log=$LOGS/guest-$1-${name:-$(basename "${script%.sh}" .guest)}.log
shift 2
scratch

make_initrd() {
	local root=$TMP/root file rootfs
	rootfs=$("$VM/rootfs.sh" "$arch")
	mkdir -p "$root/bin"
	cp -r "$VM/init" "$kernel/modules" "$root"
	cp "$script" "$root/script"
	printf '%s\n' "set -- ${*@Q}" '. /script' >"$root/job"
	[[ -z $interactive ]] || touch "$root/interactive"
	for file in "${files[@]}"; do
		mkdir -p "$root/$(dirname "${file##*:}")"
		cp -rLT "${file%:*}" "$root/${file##*:}"
	done
	for file in "${programs[@]}"; do
		guest_cc "$arch" "$root/bin/$(basename "$file" .c)" "$file"
	done
	(cd "$root" && find . | cpio --quiet -o -H newc -R 0:0) | cat "$rootfs" - >"$TMP/initrd"
}

fail() {
	say "error: the guest $1; see $log"
	[[ ${accel[1]} != kvm ]] || say "KVM can open and still not work, above all inside a virtual machine; try without KVM=$KVM"
	exit 99
}

make_initrd "$@"
# QEMU translates a program again for each new address, which makes starting one
# four times as slow.
append=" norandmaps$append"
if [[ $arch == arm64 ]]; then
	machine=(qemu-system-aarch64 -M "virt,gic-version=3,virtualization=$el2" -cpu cortex-a76
		-device virtio-serial-device
		-device "virtconsole,chardev=output" -device "virtconsole,chardev=result")
	append="console=ttyAMA0$append"
else
	# qboot lists up to 64 CPUs without ACPI, which saves a minute of every build.
	machine=(qemu-system-x86_64 -serial chardev:output -serial chardev:result -vga none)
	grep -qx CONFIG_ACPI=y "$kernel/config" || machine+=(-bios qboot.rom)
	# Debian 12's QEMU can wreck the flags at a cmpxchg8b, and so crash a 32-bit kernel.
	[[ $arch != i386 || $DEBIAN != bookworm ]] || machine[0]=$VM/newer-qemu.sh
	append="console=ttyS0 reboot=t no_timer_check tsc=reliable mitigations=off$append"
	# On a busy host the guest fails to calibrate its TSC, and falls back on a coarse
	# clock that loses time. That TSC is the host's, whose rate is half its bogomips.
	# A late CPU's calibration of its delay loop can even go on for ever.
	((${#clock[@]})) || append+=$(awk '$1 == "bogomips" {
		printf " tsc_early_khz=%d lpj=%d", $3 * 500, $3 * 2000; exit }' /proc/cpuinfo)
fi
accel=(-accel "tcg,thread=$threads")
if [[ ${KVM:-0} != 0 && $arch != arm64 && ${#clock[@]} == 0 ]]; then
	[[ -r /dev/kvm && -w /dev/kvm ]] || die "KVM=$KVM, but /dev/kvm is missing or not yours to use"
	accel=(-accel kvm -cpu host)
fi
[[ $interactive ]] || exec </dev/null
status=0
: >"$TMP/result"
timeout --foreground -k 5 "$limit" "${machine[0]}" -serial "file:$log" "${machine[@]:1}" \
	-chardev "stdio,id=output,signal=$signal" \
	-chardev "file,id=result,path=$TMP/result" -nodefaults -nic none -display none -no-reboot \
	"${accel[@]}" -smp "$cpus,sockets=$cpus" -m "$memory" "${clock[@]}" \
	-kernel "$kernel/image" -initrd "$TMP/initrd" \
	-append "panic=-1 oops=panic loglevel=7 $append" || status=$?

((status != 124 && status != 137)) || fail "hung: it had not finished after $limit s"
((status == 0)) || fail "could not be started (status $status)"
reports='WARNING:|BUG:|kernel BUG|Oops|Kernel panic|CFI failure|UBSAN:|detected stall|blocked for more'
if report=$(grep -aE "$reports" "$log" | grep -avE "$expected"); then
	fail "logged '$(head -n 1 <<<"$report" | tr -d '\r')'"
fi
mkdir "$TMP/out"
tar -C "$TMP/out" --no-same-owner -xzf "$TMP/result" 2>/dev/null || fail "stopped without a result"
status=$(<"$TMP/out/.status")
rm "$TMP/out/.status"
[[ -z $out ]] || { mkdir -p "$out" && cp -rT "$TMP/out" "$out"; }
exit "$status"

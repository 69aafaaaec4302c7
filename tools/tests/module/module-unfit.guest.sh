# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# The intact module, signed, on a kernel that is wrong for it.
. /tests/module/lib.guest.sh

# The level that Secure Boot sets on Debian
echo integrity >/sys/kernel/security/lockdown
if has series; then
	refused "a patched kernel" /signed.ko "this kernel has the files already"
	check "its own files still answer" test "$(key buffers_mem)" -gt 0
elif ! has btf; then
	refused "a kernel without BTF" /signed.ko "this kernel was built without CONFIG_DEBUG_INFO_BTF"
else
	check "lockdown=integrity keeps the unsigned module out" fails insmod /trace_stats.ko
	check "and lets the signed one in" insmod /signed.ko
	check "which answers" test "$(key buffers_mem)" -gt 0
	rmmod trace_stats
	# The other kernels are refused before the module can ask about lockdown.
	echo confidentiality >/sys/kernel/security/lockdown
	refused lockdown=confidentiality /signed.ko "lockdown forbids"
fi
plan

/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Included before the module's host.c for a kernel with KASAN, which does not look at
 * reads that cannot fault. With this, a read of a freed object is reported.
 *
 * Only the first byte is checked, since strings are read in pieces. A single byte is
 * read only to find where a mapping ends.
 */
#include <linux/kasan.h>
#include <linux/kasan-checks.h>
#include <linux/moduleparam.h>
#include <linux/uaccess.h>

static inline long copy_and_check(void *to, const void *from, size_t size)
{
	long err = copy_from_kernel_nofault(to, from, size);

	if (!err && size > 1)
		kasan_check_read(from, 1);
	return err;
}

#define copy_from_kernel_nofault	copy_and_check

/*
 * No lock keeps the buffer of a block trace that is torn down, so relay.c looks at objects
 * that may have been freed. Its ts_peek() is renamed to this. A test in which none is
 * freed sets check_relay, to have those reads checked too.
 */
static bool check_relay;
module_param(check_relay, bool, 0644);

bool ts_peek(u64 address, u32 size, u64 *value);
bool ts_peek_in_relay(u64 address, u32 size, u64 *value);

bool ts_peek_in_relay(u64 address, u32 size, u64 *value)
{
	bool readable;

	if (check_relay)
		return ts_peek(address, size, value);
	kasan_disable_current();
	readable = ts_peek(address, size, value);
	kasan_enable_current();
	return readable;
}

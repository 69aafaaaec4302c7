/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Included before the module's host.c for a kernel with KASAN, which does not look at
 * reads that cannot fault. With this, a read of a freed object is reported.
 *
 * Only the first byte is checked, since strings are read in pieces. A single byte is
 * read only to find where a mapping ends.
 */
#include <linux/kasan-checks.h>
#include <linux/uaccess.h>

static inline long copy_and_check(void *to, const void *from, size_t size)
{
	long err = copy_from_kernel_nofault(to, from, size);

	if (!err && size > 1)
		kasan_check_read(from, 1);
	return err;
}

#define copy_from_kernel_nofault	copy_and_check

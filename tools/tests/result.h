/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RESULT_H
#define RESULT_H

#include <err.h>

/* The result of a system call, which ends the program if it is a failure */
static inline int checked(long result, const char *what)
{
	if (result < 0)
		err(1, "%s", what);
	return (int)result;
}

#endif

// SPDX-License-Identifier: GPL-2.0
/*
 * What the program says on standard error, and how it ends when it cannot go on.
 */
#include <errno.h>
#include <stdarg.h>

#include "base/message.h"
#include "base/text.h"

/* Messages quote paths and arguments, so they are escaped to stay one line. */
static void __attribute__((format(printf, 1, 0))) vsay(const char *fmt, va_list args)
{
	char *message = vformat(fmt, args), *safe = text_terminal(message);

	fflush(stdout);
	fprintf(stderr, "tracemem: %s\n", safe);
	free(safe);
	free(message);
}

void say(const char *fmt, ...)
{
	va_list args;

	va_start(args, fmt);
	vsay(fmt, args);
	va_end(args);
}

void fail(enum status status, const char *fmt, ...)
{
	va_list args;

	va_start(args, fmt);
	vsay(fmt, args);
	va_end(args);
	exit(status);
}

void flush_output(void)
{
	if (fflush(stdout) || ferror(stdout))
		fail(STATUS_FAILED, "cannot write the output: %s; send it elsewhere",
		     strerror(errno));
}

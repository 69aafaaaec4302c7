// SPDX-License-Identifier: GPL-2.0
/*
 * What vanishes while it is being opened.
 */
#include <errno.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "unit.h"

static int lowest_free_fd(void)
{
	int fd = dup(STDOUT_FILENO);

	close(fd);
	return fd;
}

/* Its fd/ still opens, but from Linux 6.2 on has no status for fdopendir() to read. */
static void process_that_has_ended(void)
{
	pid_t child = fork();
	char *path;
	int fds, lowest;
	DIR *dir;

	if (!child) {
		pause();
		_exit(0);
	}
	if (!EXPECT(child > 0))
		return;
	path = format("/proc/%d/fd", child);
	fds = open(path, O_PATH);
	kill(child, SIGKILL);
	EXPECT(waitpid(child, NULL, 0) == child && fds >= 0);

	lowest = lowest_free_fd();
	dir = open_dir(fds, ".");
	EXPECT(dir ? !readdir(dir) : errno == ENOENT);
	if (dir)
		closedir(dir);
	EXPECT(lowest_free_fd() == lowest);
	close(fds);
	free(path);
}

void test_files(void)
{
	RUN(process_that_has_ended);
}

// SPDX-License-Identifier: GPL-2.0
/*
 * Reading a process's files in /proc waits on its locks, and one that waits for a
 * dead file server holds those for good. Only a fatal signal ends our wait. So the
 * work is done in a thread, and when that sleeps in such a read, another goes on
 * with the next process. All that are stuck wait side by side, and cost one delay.
 *
 * A thread that runs is never given up, however large its process is.
 */
#include <errno.h>
#include <pthread.h>
#include <setjmp.h>
#include <stdatomic.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/file.h"
#include "read/watchdog.h"

#define STACK_BYTES	(256UL << 10)
#define TICK_MS		50

/* Counted in looks and not in time, so that a machine that stood still loses nobody. */
#define LAST_LOOK_MS	250
#define LAST_LOOKS	12

static struct worker {
	struct worker	*next;
	int		tid, pid;
	atomic_uint	steps;		/* odd in a call that may block */
	unsigned int	seen_steps;	/* at the last look */
	bool		blocked, given_up;
	void		(*release)(void);
	jmp_buf		quit;
} *workers;

/* It guards all of this, and all that the job has. */
static pthread_mutex_t baton = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t ended;
static const struct job *job;
static size_t busy;		/* workers of this job */
static bool exhausted;
static __thread struct worker *self;

void blocking_begin(void)
{
	self->steps++;
	pthread_mutex_unlock(&baton);
}

void blocking_end(void)
{
	int error = errno;

	self->steps++;
	pthread_mutex_lock(&baton);
	if (self->given_up) {
		self->release();
		longjmp(self->quit, 1);
	}
	errno = error;
}

/* Under "watch", a process gets no second thread while the first still waits. */
static bool is_still_stuck(int pid)
{
	for (const struct worker *worker = workers; worker; worker = worker->next) {
		if (worker->given_up && worker->pid == pid)
			return true;
	}
	return false;
}

static void examine_all(void)
{
	while (!exhausted) {
		self->pid = job->next(job->context);
		if (!self->pid)
			exhausted = true;
		else if (is_still_stuck(self->pid))
			job->stuck(job->context, self->pid);
		else
			job->examine(job->context, self->pid);
	}
	if (!--busy)
		pthread_cond_signal(&ended);
}

static void *work(void *worker)
{
	struct worker **link;

	pthread_mutex_lock(&baton);
	self = worker;
	self->tid = (int)syscall(SYS_gettid);
	if (!setjmp(self->quit))
		examine_all();
	for (link = &workers; *link != self;)
		link = &(*link)->next;
	*link = self->next;
	free(self);
	pthread_mutex_unlock(&baton);
	return NULL;
}

static bool start_worker(void)
{
	struct worker *worker = need(calloc(1, sizeof(*worker)));
	struct rlimit files;
	pthread_attr_t attr;
	pthread_t thread;
	int error;

	/* Each that is stuck keeps a few descriptors. */
	if (workers && !getrlimit(RLIMIT_NOFILE, &files))
		setrlimit(RLIMIT_NOFILE, &(struct rlimit){ files.rlim_max, files.rlim_max });
	pthread_attr_init(&attr);
	pthread_attr_setstacksize(&attr, STACK_BYTES);
	pthread_attr_setdetachstate(&attr, PTHREAD_CREATE_DETACHED);
	error = pthread_create(&thread, &attr, work, worker);
	pthread_attr_destroy(&attr);
	if (error) {
		free(worker);
		return false;
	}
	worker->release = job->release;
	worker->next = workers;
	workers = worker;
	busy++;
	return true;
}

static bool is_running(int tid)
{
	char path[48], *text, *state;
	bool running;

	snprintf(path, sizeof(path), "/proc/self/task/%d/stat", tid);
	text = read_all(AT_FDCWD, path, NULL);
	state = text ? strrchr(text, ')') : NULL;
	running = state && after(state, ") R");
	free(text);
	return running;
}

/* Whether each sleeps in the call that it was in at the last look. */
static bool all_blocked(bool ask_again)
{
	bool all = true;

	for (struct worker *worker = workers; worker; worker = worker->next) {
		unsigned int steps = worker->steps;

		if (worker->given_up)
			continue;
		if (steps != worker->seen_steps || !(steps & 1))
			worker->blocked = false;
		else if (!worker->blocked || ask_again)
			worker->blocked = !is_running(worker->tid) && worker->steps == steps;
		worker->seen_steps = steps;
		all &= worker->blocked;
	}
	return all;
}

static void nap(long ms)
{
	struct timespec until;

	clock_gettime(CLOCK_MONOTONIC, &until);
	until.tv_nsec += ms * 1000000;
	until.tv_sec += until.tv_nsec / 1000000000;
	until.tv_nsec %= 1000000000;
	pthread_cond_timedwait(&ended, &baton, &until);
}

static void wait_for_workers(void)
{
	long tick = TICK_MS;

	for (int looks = 0; busy && looks < LAST_LOOKS;) {
		nap(looks ? LAST_LOOK_MS : tick);
		if (!all_blocked(looks)) {
			looks = 0;
			tick = 2 * tick < TICK_MS ? 2 * tick : TICK_MS;
		} else if (!exhausted && start_worker()) {
			/* Where one is stuck, the next often is too. */
			looks = 0;
			tick = 1;
		} else {
			looks++;
		}
	}
}

/* Return false if, for lack of threads, some processes were not even tried. */
bool watch_over(const struct job *work_to_do)
{
	pthread_condattr_t attr;
	bool whole;

	pthread_condattr_init(&attr);
	pthread_condattr_setclock(&attr, CLOCK_MONOTONIC);
	pthread_cond_init(&ended, &attr);
	pthread_mutex_lock(&baton);
	job = work_to_do;
	exhausted = false;
	busy = 0;
	if (start_worker())
		wait_for_workers();
	for (struct worker *worker = workers; worker; worker = worker->next) {
		if (!worker->given_up)
			job->stuck(job->context, worker->pid);
		worker->given_up = true;
	}
	whole = exhausted;
	job = NULL;
	pthread_mutex_unlock(&baton);
	pthread_cond_destroy(&ended);
	return whole;
}

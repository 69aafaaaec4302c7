// SPDX-License-Identifier: GPL-2.0
/*
 * Usage: churn-mix SEED ROUNDS OPERATIONS PAUSE [thin] [KIND]...
 *
 * In each round, several processes run random operations on tracefs until the
 * kernel has accepted OPERATIONS of them. Then they wait, keeping what they have
 * borrowed, while the program PAUSE runs with the round's number. The seed fixes
 * each process's sequence, but not how the processes interleave. KINDs restrict
 * the mix; -KIND leaves one out. "thin" before them makes the dear kinds rarer.
 */
#include <err.h>
#include <pthread.h>
#include <spawn.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "churn-ops.h"

#define NR_WORKERS	4
#define THIN_FACTOR	6

static struct {
	pthread_barrier_t barrier;
	atomic_long left;
	atomic_long tried[MAX_OPS];
	atomic_long accepted[MAX_OPS];
} *shared;

static unsigned int weights[MAX_OPS], total_weight;

static void choose_kinds(char **names)
{
	bool thin = *names && !strcmp(*names, "thin"), all;

	names += thin;
	all = !*names || **names == '-';
	for (int i = 0; ops[i].name; i++)
		weights[i] = all ? ops[i].weight : 0;
	for (; *names; names++) {
		bool drop = **names == '-';
		int i = 0;

		while (ops[i].name && strcmp(ops[i].name, *names + drop) != 0)
			i++;
		if (!ops[i].name)
			errx(2, "no operation is called %s", *names + drop);
		weights[i] = drop ? 0 : ops[i].weight;
	}
	for (int i = 0; ops[i].name; i++) {
		if (thin && !ops[i].dear)
			weights[i] *= THIN_FACTOR;
		total_weight += weights[i];
	}
	if (!total_weight)
		errx(2, "no operation is left");
}

static void run_one(unsigned short *state, long nr_cpus)
{
	long ticket = nrand48(state) % total_weight;
	struct choice choice;
	int i;

	for (i = 0; ticket >= weights[i]; i++)
		ticket -= weights[i];
	choice.target = (int)(nrand48(state) % NR_TARGETS);
	choice.cpu = (int)(nrand48(state) % nr_cpus);
	choice.value = nrand48(state);

	shared->tried[i]++;
	if (ops[i].run(&choice)) {
		shared->accepted[i]++;
		shared->left--;
	}
}

static void work(long seed, int worker, long rounds)
{
	long nr_cpus = sysconf(_SC_NPROCESSORS_CONF);

	for (long round = 1; round <= rounds; round++) {
		unsigned short state[3] = { worker, round, seed };

		pthread_barrier_wait(&shared->barrier);
		while (shared->left > 0)
			run_one(state, nr_cpus);
		pthread_barrier_wait(&shared->barrier);
	}
	/* The last pause is over. */
	pthread_barrier_wait(&shared->barrier);
	release_all();
	_exit(0);
}

static void wait_for(pid_t pid, const char *what)
{
	int status;

	if (waitpid(pid, &status, 0) < 0 || status)
		errx(1, "%s failed", what);
}

static void run_pause(char *program, long round)
{
	char number[24];
	pid_t pid;

	snprintf(number, sizeof(number), "%ld", round);
	if (posix_spawn(&pid, program, NULL, NULL, (char *[]){ program, number, NULL }, environ))
		errx(1, "cannot run %s", program);
	wait_for(pid, program);
}

static void report(void)
{
	long sum = 0;
	int results = 0;

	for (int i = 0; ops[i].name; i++) {
		long accepted = shared->accepted[i];

		if (weights[i])
			printf("%sok - the mix has %s: %ld of %ld accepted\n",
			       accepted ? "" : "not ", ops[i].name, accepted,
			       (long)shared->tried[i]);
		results += weights[i] != 0;
		sum += accepted;
	}
	printf("# %ld operations were accepted, from %d processes\n", sum, NR_WORKERS);
	printf("1..%d\n", results);
}

int main(int argc, char **argv)
{
	pthread_barrierattr_t attr;
	long rounds;

	if (argc < 5)
		errx(2, "usage: churn-mix SEED ROUNDS OPERATIONS PAUSE [thin] [KIND]...");
	rounds = strtol(argv[2], NULL, 0);
	choose_kinds(argv + 5);

	shared = mmap(NULL, sizeof(*shared), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS,
		      -1, 0);
	if (shared == MAP_FAILED)
		err(1, "mmap");
	pthread_barrierattr_init(&attr);
	pthread_barrierattr_setpshared(&attr, PTHREAD_PROCESS_SHARED);
	pthread_barrier_init(&shared->barrier, &attr, NR_WORKERS + 1);

	for (int i = 0; i < NR_WORKERS; i++) {
		pid_t pid = fork();

		if (pid < 0)
			err(1, "fork");
		if (!pid)
			work(strtol(argv[1], NULL, 0), i, rounds);
	}
	for (long round = 1; round <= rounds; round++) {
		shared->left = strtol(argv[3], NULL, 0);
		pthread_barrier_wait(&shared->barrier);
		pthread_barrier_wait(&shared->barrier);
		run_pause(argv[4], round);
	}
	pthread_barrier_wait(&shared->barrier);
	for (int i = 0; i < NR_WORKERS; i++)
		wait_for(-1, "a worker");
	report();
	return 0;
}

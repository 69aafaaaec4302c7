/* SPDX-License-Identifier: GPL-2.0 */
#ifndef TRACEMEM_SOURCE_H
#define TRACEMEM_SOURCE_H

#include <tracefs.h>

#include "base/message.h"

#define TRACING_DIR	"/sys/kernel/tracing"

#define DAMAGE_REMEDY \
	"get a new copy of the original, or run 'tracemem capture' on the machine that it is from"

struct capture;

enum source_kind {
	SOURCE_LIVE,		/* tracefs itself: a file may vanish at any time */
	SOURCE_CAPTURE,		/* its manifest says which files must be there */
	SOURCE_TREE,		/* copied by hand, and read as far as it goes */
};

/* Where the files come from: this machine, or the tree under --sysroot. */
struct source {
	enum source_kind kind;
	const char	*root;		/* "" for this machine */
	char		*tracing;	/* the path at which tracefs is read */
	char		*mount;		/* its path on the machine that is described */
	bool		module;		/* trace_stats/ comes from the module */
	bool		no_eventfs;	/* as a capture says, or once it was looked at */
	u64		version;	/* of the capture format that says what is there */
	u64		page_size;	/* 0 if a copy does not tell */
	u64		nr_instances;	/* that a capture should have, or 0 */
	struct capture	*capture;	/* receives all that is read, if set */
};

void source_open(struct source *src, const char *sysroot);
bool source_has_module(struct source *src);
void source_close(struct source *src);

bool is_tracefs(const char *path);
char *read_all(int dir, const char *path, size_t *len);
char *source_read(struct source *src, const char *path);
char *source_read_tracefs(struct source *src, struct tracefs_instance *inst, const char *file);
bool source_has(struct source *src, struct tracefs_instance *inst, const char *file);
char *source_read_parameter(struct source *src, const char *name);

void NORETURN fail_lockdown(void);
void fail_to_read(const struct source *src, const char *path, int error) NORETURN;
void source_bad(const struct source *src, const char *path) NORETURN;
void source_bad_tracefs(const struct source *src, struct tracefs_instance *inst,
			const char *file) NORETURN;

#endif

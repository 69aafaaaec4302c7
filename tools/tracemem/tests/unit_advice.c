// SPDX-License-Identifier: GPL-2.0
/*
 * The advice for machines that are made up.
 */
#include "model/advice.h"
#include "unit_model.h"

static void describe(char **text, const char *mark, const struct steps *steps)
{
	for (size_t i = 0; i < steps->count; i++) {
		const struct advice *a = &steps->list[i];

		append(text, "\n", "%s%s %" PRId64 ":", mark, a->action, a->frees_kb);
		for (size_t j = 0; j < a->commands.count; j++)
			append(text, j ? "; " : " ", "%s", a->commands.list[j]);
	}
}

/* Each step as "ACTION KB: COMMAND; COMMAND", a risky one after a "!". This frees the report. */
static char *advised_for(struct report *report, double seconds)
{
	struct plan plan;
	char *text = NULL;

	report->all_instances = report->nr_instances;
	report_note_events(report);
	report_attach_holders(report);
	plan_make(report, seconds, &plan);
	describe(&text, "", &plan.safe);
	describe(&text, "!", &plan.risky);
	for (size_t i = 0; i < plan.nr_kept; i++)
		append(&text, "\n", "kept %s", plan.kept[i].inst->name);
	plan_free(&plan);
	report_free(report);
	return text ?: copy("nothing");
}

static char *advised(struct report *report)
{
	return advised_for(report, 0);
}

static struct instance *fed(struct instance *inst, const char *event, const char *trigger)
{
	strings_add(&inst->events, copy(event));
	if (trigger)
		*APPEND(inst->triggers, inst->nr_triggers) =
			(struct trigger){ copy(event), copy(trigger) };
	return inst;
}

/* @bytes of unread events, over 100 seconds. */
static void fill(struct instance *inst, u64 bytes)
{
	inst->buffers[0].stats = (struct stats){
		{ [STAT_ENTRIES] = 9, [STAT_BYTES] = bytes, [STAT_NOW_TS] = 100000000 }, true,
	};
}

static void hold(struct report *report, const char *instance, const char *file)
{
	*APPEND(report->holdings.holders, report->holdings.nr_holders) =
		(struct holder){ instance, file, "daemon", "", 9, false };
}

static void unused_instances(void)
{
	struct report report = machine();

	add_instance(&report, "a b", 1410, 2840);
	EXPECT_TEXT(advised(&report), "remove 2864: rmdir '/t/instances/a b/'");

	report = machine();
	add_instance(&report, "tiny", 7, 24);
	EXPECT_TEXT(advised(&report), "nothing");

	/* The kernel has said that each of the two pins 8,000 KiB. */
	report = machine();
	report.nr_events = 1024;
	usage_add(&report.usage, KEY_TRACEFS, 16000);
	add_instance(&report, "/", 7, 24);
	usage_add(&add_instance(&report, "tiny", 7, 24)->usage, KEY_METADATA, 2);
	EXPECT_TEXT(advised(&report), "remove 8250: rmdir /t/instances/tiny/");

	report = machine();
	report.rows_estimated = true;
	add_instance(&report, "a", 1410, 2840)->snapshot_file = true;
	EXPECT_TEXT(advised(&report), "remove 2864: grep -q '^# . Snapshot is freed' "
				      "/t/instances/a/snapshot && rmdir /t/instances/a/");
}

static void holders(void)
{
	for (int doubt = 0; doubt < 4; doubt++) {
		struct report report = machine();

		add_instance(&report, "a", 1410, 2840);
		report.holdings.hidden = doubt == 1;
		report.holdings.namespaced = doubt == 2;
		report.holdings.unlisted = doubt == 3;
		if (!doubt)
			hold(&report, "a", "trace_pipe");
		EXPECT_TEXT(advised(&report), "kept a");
	}
}

static void top_level(void)
{
	struct report report = machine();
	struct instance *top;

	fill(add_instance(&report, "/", 8195, 16464), 1000);
	EXPECT_TEXT(advised(&report), "shrink 13624: echo 1408 > /t/buffer_size_kb");

	report = machine();
	fill(add_instance(&report, "/", 8195, 16464), 4000000);
	EXPECT_TEXT(advised(&report), "!shrink 13624: echo 1408 > /t/buffer_size_kb");

	report = machine();
	top = fed(add_instance(&report, "/", 8195, 16464), "sched/sched_switch", NULL);
	free(top->tracer);
	top->tracer = copy("function");
	EXPECT_TEXT(advised(&report), "!stop 13624: echo nop > /t/current_tracer; "
				      "echo > /t/set_event; echo 1408 > /t/buffer_size_kb");

	/* As on Android between two traces */
	report = machine();
	add_instance(&report, "/", 8195, 16464)->on = false;
	hold(&report, "/", "trace_marker");
	EXPECT_TEXT(advised(&report), "shrink 13624: echo 1408 > /t/buffer_size_kb");
}

static void seconds_of_history(void)
{
	static const struct {
		const char	*name;
		bool		held;
		double		seconds;
		const char	*advice;
	} cases[] = {
		{ "a", false, 400, "resize 13240: echo 1601 > /t/instances/a/buffer_size_kb" },
		{ "a", false, 10, "!resize 16368: echo 41 > /t/instances/a/buffer_size_kb" },
		{ "/", false, 10, "resize 13624: echo 1408 > /t/buffer_size_kb" },
		{ "a", true, 400, "kept a" },
		{ "a", true, 4000, "resize -15672: echo 16001 > /t/instances/a/buffer_size_kb\n"
				   "kept a" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
		struct report report = machine();

		fill(fed(add_instance(&report, cases[i].name, 8195, 16464), "a/b", NULL), 409600);
		if (cases[i].held)
			hold(&report, "a", "trace_pipe");
		EXPECT_TEXT(advised_for(&report, cases[i].seconds), cases[i].advice);
	}
}

static void snapshots(void)
{
	static const char *const armed[] = {
		"snapshot:unlimited if sig == 10", "snapshot:count=1",
	};
	struct report report = machine();

	usage_add(&add_instance(&report, "a", 7, 24)->usage, KEY_SNAPSHOT, 2816);
	EXPECT_TEXT(advised(&report), "!free_snapshot 2816: echo 1 > /t/instances/a/snapshot; "
				      "echo 0 > /t/instances/a/snapshot");
	for (size_t i = 0; i <= ARRAY_SIZE(armed); i++) {
		struct instance *top;

		report = machine();
		top = add_instance(&report, "/", 1410, 2840);
		usage_add(&top->usage, KEY_SNAPSHOT, 2816);
		fed(top, "a/b", i < ARRAY_SIZE(armed) ? armed[i] : NULL);
		top->triggers_known = i < ARRAY_SIZE(armed);
		EXPECT_TEXT(advised(&report), "kept /");
	}
}

static void leftovers(void)
{
	static const char *const events[] = { "g/a", "g/a", "g/used", "gg/b" };
	struct report report = machine();

	fed(add_instance(&report, "/", 7, 24), "g/used", "hist:keys=x:size=1024");
	for (size_t i = 0; i < ARRAY_SIZE(events); i++)
		*APPEND(report.probes, report.nr_probes) =
			(struct probe){ copy(events[i]), "dynamic_events", i == 3 };
	add_owner(&report, TRACER_BLKTRACE, 0, "cciss!c0d0", 64);
	add_owner(&report, TRACER_BLKTRACE, 5, "sda", 64);
	EXPECT_TEXT(advised(&report),
		    "end_blktrace 64: blktrace -d /dev/cciss/c0d0 -k\n"
		    "!remove_histogram 176: printf '%s\\n' '!hist:keys=x:size=1024' >> "
		    "/t/events/g/used/trigger\n"
		    "!remove_probes 3: for e in g/a; do echo \"-:$e\" >> /t/dynamic_events; done\n"
		    "!remove_probes 9: for e in gg/b; do echo \"-:$e\" >> /t/dynamic_events; done");

	report = machine();
	report.holdings.namespaced = true;
	add_owner(&report, TRACER_BLKTRACE, 0, "sda", 64);
	EXPECT_TEXT(advised(&report), "nothing");
}

void test_advice(void)
{
	RUN(unused_instances);
	RUN(holders);
	RUN(top_level);
	RUN(seconds_of_history);
	RUN(snapshots);
	RUN(leftovers);
}

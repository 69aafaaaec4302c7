// SPDX-License-Identifier: GPL-2.0
/*
 * The advice for machines that are made up.
 */
#include "model/advice.h"
#include "unit_model.h"

/* Each step as "ACTION KB: COMMAND; COMMAND". This frees the report. */
static char *advised(struct report *report)
{
	struct plan plan;
	char *text = NULL;

	report_attach_holders(report);
	plan_make(report, 0, &plan);
	for (struct advice *a = plan.advice; a && a < plan.advice + plan.nr_advice; a++) {
		append(&text, "\n", "%s %" PRId64 ":", a->action, a->frees_kb);
		for (size_t i = 0; i < a->commands.count; i++)
			append(&text, i ? "; " : " ", "%s", a->commands.list[i]);
	}
	plan_free(&plan);
	report_free(report);
	return text ?: copy("nothing");
}

static void unused_instances(void)
{
	struct report report = machine();

	add_instance(&report, "a b", 1410, 2840);
	add_instance(&report, "tiny", 7, 24);
	EXPECT_TEXT(advised(&report), "remove 2864: rmdir '/t/instances/a b/'");
}

static void snapshots(void)
{
	struct report report = machine();

	usage_add(&add_instance(&report, "a", 7, 24)->usage, KEY_SNAPSHOT, 2816);
	EXPECT_TEXT(advised(&report), "free_snapshot 2816: echo 1 > /t/instances/a/snapshot; "
				      "echo 0 > /t/instances/a/snapshot");
}

void test_advice(void)
{
	RUN(unused_instances);
	RUN(snapshots);
}

// SPDX-License-Identifier: GPL-2.0
/*
 * Advice on histograms and probes. Nothing shows whether their maker will come
 * back for them, so removing one is always a risk.
 */
#include "model/advice/planner.h"

/* More probes than this are found by the command, and not named in it. */
#define MAX_NAMED_PROBES	8

static bool is_being_read(const struct instance *inst, const struct trigger *trigger)
{
	for (size_t i = 0; i < inst->nr_holders; i++) {
		const char *rest = after(inst->holders[i].file, "events/");

		rest = rest ? after(rest, trigger->event) : NULL;
		if (rest && *rest == '/')
			return true;
	}
	return false;
}

/* Its variables and actions can make the events that a recording is after. */
static bool may_feed(const struct trigger *trigger)
{
	const char *values = strstr(trigger->text, ":vals=");
	const char *sort_keys = values ? strstr(values, ":sort=") : NULL;

	return !sort_keys || strchr(trigger->text, '(') ||
	       memchr(values + strlen(":vals="), '=', sort_keys - values - strlen(":vals="));
}

static void advise_histogram(const struct planner *p, const struct trigger *trigger)
{
	char *file = format("events/%s/trigger", trigger->event), *path = shell_path(p, file);
	char *title = format("Remove a histogram of %s in", trigger->event);
	char *removal = format("!%s", trigger->text);
	char *off = text_shell(removal), *on = text_shell(trigger->text);
	struct advice *advice = begin_step(p, RISKY, "remove_histogram", title,
					   (int64_t)histogram_kb(p->report, trigger));

	/* With > instead of >>, the event's other triggers would go too. */
	strings_add(&advice->commands, format("printf '%%s\\n' %s >> %s", off, path));
	strings_add(&advice->undo, format("printf '%%s\\n' %s >> %s", on, path));
	advice->rough = true;
	advice->destroys = format("its counts; to save them, copy events/%s/hist", trigger->event);
	if (may_feed(trigger))
		append(&advice->destroys, "; ", "the events that its variables and actions make");
	free(on);
	free(off);
	free(removal);
	free(title);
	free(path);
	free(file);
}

void advise_histograms(const struct planner *p)
{
	/* One that uses another's variable has to go first. */
	for (int uses_variable = 1; uses_variable >= 0; uses_variable--) {
		for_each_trigger(trigger, p->inst) {
			if (trigger_is_histogram(trigger) &&
			    !!strchr(trigger->text, '$') == uses_variable &&
			    !is_being_read(p->inst, trigger) &&
			    !(may_be_held(p) && may_feed(trigger)))
				advise_histogram(p, trigger);
		}
	}
}

/* The probes of one group that are listed in one file */
struct group {
	const struct probe	*first, *end;
	int			name_len;
	size_t			idle;		/* events that no instance has enabled */
	size_t			probes, pools;	/* of those events */
	bool			partly_used;
};

static bool is_first_of_event(const struct group *group, const struct probe *probe)
{
	return probe == group->first || !equal(probe->event, probe[-1].event);
}

static struct group find_group(const struct report *report, const struct probe *first)
{
	struct group group = { .first = first, .name_len = (int)strcspn(first->event, "/") };
	const struct probe *probe = first;

	for (; probe < report->probes + report->nr_probes; probe++) {
		if (probe->file != first->file ||
		    strncmp(probe->event, first->event, group.name_len + 1))
			break;
		if (strings_have(&report->enabled, probe->event)) {
			group.partly_used = true;
			continue;
		}
		group.idle += is_first_of_event(&group, probe);
		group.probes++;
		group.pools += probe->has_pool;
	}
	group.end = probe;
	return group;
}

/* Names need no quotes: the reader takes only letters, digits, _ and -. */
static char *list_events(const struct planner *p, const struct group *group, const char *path)
{
	size_t size = 1;
	char *list, *end;

	if (group->idle > MAX_NAMED_PROBES && !group->partly_used)
		return format(" $(sed -n 's,^[^ :]*:\\(%.*s/[^ ]*\\).*,\\1,p' %s | sort -u)",
			      group->name_len, group->first->event, path);
	for (const struct probe *probe = group->first; probe < group->end; probe++)
		size += strlen(probe->event) + 1;
	list = need(calloc(size, 1));
	end = list;
	for (const struct probe *probe = group->first; probe < group->end; probe++) {
		if (is_first_of_event(group, probe) &&
		    !strings_have(&p->report->enabled, probe->event))
			end = stpcpy(stpcpy(end, " "), probe->event);
	}
	return list;
}

static void advise_group(const struct planner *p, const struct group *group)
{
	char *path = shell_path(p, group->first->file), *events = list_events(p, group, path);
	char *title = format("Remove %zu probe%s of the group %.*s that no instance uses",
			     group->idle, plural(group->idle), group->name_len,
			     group->first->event);
	u64 kb = probes_kb(p->report, group->probes, group->pools);
	struct advice *advice = begin_step(p, RISKY, "remove_probes", title, (int64_t)kb);

	strings_add(&advice->commands,
		    format("for e in%s; do echo \"-:$e\" >> %s; done", events, path));
	advice->rough = true;
	advice->destroys = copy("their definitions, which a tool may mean to use again; and all "
				"the unread events of any instance in which one was once enabled");
	advice->note = format("Keep a copy of %s to define them again. The kernel refuses to "
			      "remove one that perf or BPF is using.", group->first->file);
	free(title);
	free(events);
	free(path);
}

void advise_probes(const struct planner *p)
{
	const struct report *report = p->report;

	for (size_t i = 0; i < report->nr_probes;) {
		struct group group = find_group(report, &report->probes[i]);

		if (group.idle)
			advise_group(p, &group);
		i = group.end - report->probes;
	}
}

// SPDX-License-Identifier: GPL-2.0
/*
 * The text format of Prometheus. Dashboards depend on each name.
 */
#include "base/text.h"
#include "view/metrics.h"

/* @labels, which may be "", and one more. */
char *with_label(const char *labels, const char *name, const char *bytes)
{
	char *value = text_label(bytes);
	char *all = format("%s%s%s=\"%s\"", labels, *labels ? "," : "", name, value);

	free(value);
	return all;
}

void add_label(char **labels, const char *name, const char *bytes)
{
	char *old = *labels;

	*labels = with_label(old, name, bytes);
	free(old);
}

/* Takes over @labels. A name that ends in _total is a counter's. */
void metrics_add(struct metrics *metrics, const char *name, const char *help, char *labels,
		 u64 value)
{
	*APPEND(metrics->list, metrics->count) = (struct series){ name, help, labels, value };
}

void metrics_add_usage(struct metrics *metrics, const char *name, const char *help,
		       const char *labels, const struct usage *usage)
{
	for_each_key(key, usage)
		metrics_add(metrics, name, help, with_label(labels, "use", key_name(key)),
			    usage->kb[key] * 1024);
}

static int compare_labels(const void *left, const void *right)
{
	const struct series *a = left, *b = right;

	return strcmp(a->name, b->name) ?: strcmp(a->labels, b->labels);
}

static int compare_values(const void *left, const void *right)
{
	const struct series *a = left, *b = right;

	return strcmp(a->name, b->name) ?: order(b->value, a->value) ?: compare_labels(a, b);
}

static void sum_alike(struct metrics *metrics)
{
	struct series *list = metrics->list;
	size_t kept = 0;

	sort(list, metrics->count, sizeof(*list), compare_labels);
	for (size_t i = 0; i < metrics->count; i++) {
		if (kept && !compare_labels(&list[kept - 1], &list[i])) {
			if (!ends_with(list[i].name, "_lower_bound"))
				list[kept - 1].value += list[i].value;
			free(list[i].labels);
		} else {
			list[kept++] = list[i];
		}
	}
	metrics->count = kept;
}

/* Take over @from. All but the largest series of each name get the labels @others. */
void metrics_add_largest(struct metrics *metrics, struct metrics *from, const char *others)
{
	sum_alike(from);
	sort(from->list, from->count, sizeof(*from->list), compare_values);
	for (size_t i = 0; i < from->count; i++) {
		struct series *series = &from->list[i];

		if (i >= MAX_SERIES && equal(series->name, series[-MAX_SERIES].name)) {
			free(series->labels);
			series->labels = copy(others);
		}
		*APPEND(metrics->list, metrics->count) = *series;
	}
	free(from->list);
}

/* Print them and free them. */
void metrics_print(struct metrics *metrics)
{
	sum_alike(metrics);
	for (size_t i = 0; i < metrics->count; i++) {
		struct series *series = &metrics->list[i];
		const char *name = series->name;

		if (!i || !equal(name, series[-1].name))
			printf("# HELP tracemem_%s %s\n# TYPE tracemem_%s %s\n", name, series->help,
			       name, ends_with(name, "_total") ? "counter" : "gauge");
		printf("tracemem_%s", name);
		if (*series->labels)
			printf("{%s}", series->labels);
		printf(" %" PRId64 "\n", (int64_t)series->value);
		free(series->labels);
	}
	free(metrics->list);
}

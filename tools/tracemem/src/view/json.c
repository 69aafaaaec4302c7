// SPDX-License-Identifier: GPL-2.0
/*
 * What the JSON of every view has in common. Programs depend on each name.
 */
#include "base/text.h"
#include "view/json.h"

static json_t *put(json_t *object, const char *name, json_t *value)
{
	return need(json_object_set_new(object, name, value) ? NULL : value);
}

static json_t *add(json_t *array, json_t *value)
{
	return need(json_array_append_new(array, value) ? NULL : value);
}

void put_signed(json_t *object, const char *name, int64_t number)
{
	put(object, name, json_integer(number));
}

void put_number(json_t *object, const char *name, u64 number)
{
	put_signed(object, name, number > INT64_MAX ? INT64_MAX : (int64_t)number);
}

void put_real(json_t *object, const char *name, double number)
{
	put(object, name, json_real(number));
}

void put_bool(json_t *object, const char *name, bool value)
{
	put(object, name, json_boolean(value));
}

void put_string(json_t *object, const char *name, const char *text)
{
	put(object, name, text ? json_string(text) : json_null());
}

/* JSON cannot hold bytes that are not UTF-8, so those come in NAME_hex as well. */
void put_name(json_t *object, const char *name, const char *bytes)
{
	char *text, *member, *hex = NULL;

	if (!bytes || text_is_utf8(bytes)) {
		put_string(object, name, bytes);
		return;
	}
	text = text_utf8(bytes);
	member = format("%s_hex", name);
	while (*bytes)
		append(&hex, "", "%02x", (unsigned char)*bytes++);
	put_string(object, name, text);
	put_string(object, member, hex);
	free(hex);
	free(member);
	free(text);
}

/* Sentences that may quote names. */
void put_prose(json_t *object, const char *name, const char *bytes)
{
	char *text = bytes ? text_utf8(bytes) : NULL;

	put_string(object, name, text);
	free(text);
}

void put_paragraphs(json_t *object, const char *name, const struct strings *strings)
{
	json_t *array = put_array(object, name);

	for (size_t i = 0; i < strings->count; i++) {
		char *text = text_utf8(strings->list[i]);

		add(array, json_string(text));
		free(text);
	}
}

/* A later kernel's key must not replace a member that is there. */
void put_usage(json_t *object, const struct usage *usage)
{
	put_number(object, "total", usage->total);
	for_each_key(key, usage) {
		if (!json_object_get(object, key_name(key)))
			put_number(object, key_name(key), usage->kb[key]);
	}
}

json_t *put_object(json_t *object, const char *name)
{
	return put(object, name, json_object());
}

json_t *put_array(json_t *object, const char *name)
{
	return put(object, name, json_array());
}

json_t *add_object(json_t *array)
{
	return add(array, json_object());
}

void put_strings(json_t *object, const char *name, const struct strings *strings)
{
	json_t *array = put_array(object, name);

	for (size_t i = 0; i < strings->count; i++)
		add(array, json_string(strings->list[i]));
}

/* In ASCII, so that no name can drive the terminal. */
void print_json(json_t *root, bool one_line)
{
	char *text = need(json_dumps(root, JSON_ENSURE_ASCII | JSON_REAL_PRECISION(15) |
					   (one_line ? JSON_COMPACT : JSON_INDENT(2))));

	/* The library leaves DEL as it is. */
	for (char *rest = text; rest; fputs(rest ? "\\u007f" : "\n", stdout))
		fputs(strsep(&rest, "\x7f"), stdout);
	free(text);
	json_decref(root);
}

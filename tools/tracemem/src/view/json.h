/* SPDX-License-Identifier: GPL-2.0 */
#ifndef TRACEMEM_JSON_H
#define TRACEMEM_JSON_H

#include <jansson.h>

#include "model/keys.h"

/* Each of these adds a member to @object. NULL gives JSON's null. */
void put_number(json_t *object, const char *name, u64 number);
void put_signed(json_t *object, const char *name, int64_t number);
void put_real(json_t *object, const char *name, double number);
void put_bool(json_t *object, const char *name, bool value);
void put_string(json_t *object, const char *name, const char *text);
void put_name(json_t *object, const char *name, const char *bytes);
void put_strings(json_t *object, const char *name, const struct strings *strings);
void put_prose(json_t *object, const char *name, const char *bytes);
void put_paragraphs(json_t *object, const char *name, const struct strings *strings);
void put_usage(json_t *object, const struct usage *usage);
json_t *put_object(json_t *object, const char *name);
json_t *put_array(json_t *object, const char *name);

json_t *add_object(json_t *array);

void print_json(json_t *root, bool one_line);

#endif

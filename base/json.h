// base/json.h: whittle's strings in Jansson's values.
#ifndef WH_BASE_JSON_H
#define WH_BASE_JSON_H

#include <jansson.h>

#include "base/text.h"

// New references. NULL becomes `null`, and bytes that are not UTF-8 become spaces.
json_t *wh_json_string(const char *string);
json_t *wh_json_strings(wh_strings_t strings);

void wh_json_set_string(json_t *object, const char *key, const char *string);
void wh_json_set_count(json_t *object, const char *key, size_t count);

// Copies. NULL, or an empty list, if the key is missing or of another type.
const char *wh_json_get_string(wh_arena_t *arena, const json_t *object, const char *key);
wh_strings_t wh_json_get_strings(wh_arena_t *arena, const json_t *object, const char *key);

// Hands the reference to `arena`, and returns it.
json_t *wh_json_keep(wh_arena_t *arena, json_t *json);

#endif

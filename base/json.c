// base/json.c: conversions to and from Jansson.
#include "base/json.h"

#include "base/encoding.h"

json_t *wh_json_string(const char *string) {
  json_t *json = string ? json_string(string) : json_null();
  if (json) return json;
  wh_arena_t *arena = wh_arena_create();
  json = json_string(wh_string_printable(arena, wh_text_of(string)));
  wh_arena_destroy(arena);
  return json;
}

json_t *wh_json_strings(wh_strings_t strings) {
  json_t *array = json_array();
  for (size_t i = 0; i < strings.count; i++)
    json_array_append_new(array, wh_json_string(strings.items[i]));
  return array;
}

void wh_json_set_string(json_t *object, const char *key, const char *string) {
  json_object_set_new(object, key, wh_json_string(string));
}

void wh_json_set_count(json_t *object, const char *key, size_t count) {
  json_object_set_new(object, key, json_integer((json_int_t)count));
}

static const char *copy_string(wh_arena_t *arena, const json_t *json) {
  return json_is_string(json) ? wh_string_copy(arena, wh_text_of(json_string_value(json))) : NULL;
}

const char *wh_json_get_string(wh_arena_t *arena, const json_t *object, const char *key) {
  return copy_string(arena, json_object_get(object, key));
}

wh_strings_t wh_json_get_strings(wh_arena_t *arena, const json_t *object, const char *key) {
  const json_t *array = json_object_get(object, key);
  wh_strings_t strings = {0};
  for (size_t i = 0; i < json_array_size(array); i++) {
    const char *string = copy_string(arena, json_array_get(array, i));
    if (string) WH_PUSH(arena, strings, string);
  }
  return strings;
}

static void release(void *json) {
  json_decref(json);
}

json_t *wh_json_keep(wh_arena_t *arena, json_t *json) {
  wh_arena_defer(arena, release, json);
  return json;
}

// base/map.h: a hash map from text to pointers, and the table of interned strings.
#ifndef WH_BASE_MAP_H
#define WH_BASE_MAP_H

#include "base/text.h"

// Start one with `{.arena = arena}`. Keys are borrowed, and must outlive the map.
typedef struct {
  wh_arena_t *arena;
  struct wh_map_entry *entries;
  size_t count;
  size_t capacity;
} wh_map_t;

// NULL if `key` has no value.
void *wh_map_get(const wh_map_t *map, wh_text_t key);
void wh_map_put(wh_map_t *map, wh_text_t key, const void *value);

// The one copy of `text`, which lives as long as the process: equal texts give equal pointers.
const char *wh_intern(wh_text_t text);
const char *wh_intern_string(const char *string);

#endif

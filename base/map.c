// base/map.c: a hash map, by open addressing with linear probing.
#include "base/map.h"

#include <string.h>
#include <xxhash.h>

typedef struct wh_map_entry {
  wh_text_t key;
  uint64_t hash;
  const void *value;
} entry_t;

static entry_t *find_slot(const wh_map_t *map, wh_text_t key, uint64_t hash) {
  for (size_t i = hash;; i++) {
    entry_t *entry = &map->entries[i & (map->capacity - 1)];
    if (!entry->key.data) return entry;
    if (entry->hash == hash && entry->key.size == key.size &&
        memcmp(entry->key.data, key.data, key.size) == 0) {
      return entry;
    }
  }
}

static void grow(wh_map_t *map) {
  wh_map_t old = *map;
  map->capacity = old.capacity ? old.capacity * 2 : 16;
  map->entries = WH_NEW(map->arena, entry_t, map->capacity);
  for (size_t i = 0; i < old.capacity; i++) {
    entry_t entry = old.entries[i];
    if (entry.key.data) *find_slot(map, entry.key, entry.hash) = entry;
  }
}

void *wh_map_get(const wh_map_t *map, wh_text_t key) {
  if (map->count == 0) return NULL;
  return (void *)find_slot(map, key, XXH3_64bits(key.data, key.size))->value;
}

void wh_map_put(wh_map_t *map, wh_text_t key, const void *value) {
  if (map->count * 2 >= map->capacity) grow(map);
  uint64_t hash = XXH3_64bits(key.data, key.size);
  entry_t *entry = find_slot(map, key, hash);
  if (!entry->key.data) map->count++;
  *entry = (entry_t){key, hash, value};
}

const char *wh_intern(wh_text_t text) {
  static wh_map_t table;
  if (!table.arena) table.arena = wh_arena_create();
  const char *string = wh_map_get(&table, text);
  if (string) return string;
  string = wh_string_copy(table.arena, text);
  wh_map_put(&table, (wh_text_t){string, text.size}, string);
  return string;
}

const char *wh_intern_string(const char *string) {
  return wh_intern(wh_text_of(string));
}

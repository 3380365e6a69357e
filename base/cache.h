// base/cache.h: small answers kept in the user's cache, which may be missing, full or damaged.
//
// An entry is a file named by its key. Its first line is "whittle-TABLE VERSION CHECKSUM", and the
// rest is its content. The cache only saves time, so none of its failures is an error.
#ifndef WH_BASE_CACHE_H
#define WH_BASE_CACHE_H

#include "base/key.h"

typedef struct {
  const char *name;  // Of its folder in the cache.
  int version;       // Of the content's format.
} wh_cache_table_t;

// NULL if there is no cache.
const char *wh_cache_path(wh_arena_t *arena, wh_cache_table_t table, wh_key_t key);
// False if the entry is missing, damaged or of another version.
bool wh_cache_get(wh_arena_t *arena, wh_cache_table_t table, wh_key_t key, wh_text_t *out_content);
void wh_cache_put(wh_arena_t *arena, wh_cache_table_t table, wh_key_t key, wh_text_t content);

// XXH3's 64 bits, as 16 hexadecimal digits.
const char *wh_checksum(wh_arena_t *arena, wh_text_t text);

#endif

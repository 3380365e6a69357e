// base/cache.c: the cache's files. It seals entries with a checksum.
#include "base/cache.h"

#include <inttypes.h>
#include <xxhash.h>

#include "base/file.h"

const char *wh_checksum(wh_arena_t *arena, wh_text_t text) {
  return wh_string_format(arena, "%016" PRIx64, XXH3_64bits(text.data, text.size));
}

static const char *seal_of(wh_arena_t *arena, wh_cache_table_t table, wh_text_t content) {
  return wh_string_format(arena, "whittle-%s %d %s", table.name, table.version,
                          wh_checksum(arena, content));
}

const char *wh_cache_path(wh_arena_t *arena, wh_cache_table_t table, wh_key_t key) {
  const char *folder = NULL;
  wh_error_t ignored;
  if (wh_folder_cache(arena, table.name, &folder, &ignored) != WH_OK) return NULL;
  return wh_path_join(arena, folder, wh_key_name(arena, key));
}

bool wh_cache_get(wh_arena_t *arena, wh_cache_table_t table, wh_key_t key, wh_text_t *out_content) {
  const char *path = wh_cache_path(arena, table, key);
  wh_text_t seal;
  wh_error_t ignored;
  return path && wh_file_read(arena, path, out_content, &ignored) == WH_OK &&
         wh_text_next_line(out_content, &seal) &&
         wh_text_equal(seal, seal_of(arena, table, *out_content));
}

void wh_cache_put(wh_arena_t *arena, wh_cache_table_t table, wh_key_t key, wh_text_t content) {
  const char *path = wh_cache_path(arena, table, key);
  wh_text_t pieces[] = {wh_text_of(seal_of(arena, table, content)), wh_text_of("\n"), content};
  wh_error_t ignored;
  if (path) wh_file_write_pieces(path, (wh_pieces_t){pieces, WH_COUNT_OF(pieces)}, &ignored);
}

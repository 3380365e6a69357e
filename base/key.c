// base/key.c: makes keys by chaining XXH3 hashes.
#include "base/key.h"

#include <inttypes.h>
#include <xxhash.h>

void wh_key_add(wh_key_t *key, wh_text_t piece) {
  XXH128_hash_t hash = XXH3_128bits(piece.data, piece.size);
  const uint64_t chain[] = {key->low, key->high, hash.low64, hash.high64};
  hash = XXH3_128bits(chain, sizeof chain);
  *key = (wh_key_t){hash.low64, hash.high64};
}

void wh_key_add_string(wh_key_t *key, const char *piece) {
  wh_key_add(key, wh_text_of(piece ? piece : ""));
}

void wh_key_add_strings(wh_key_t *key, wh_strings_t pieces) {
  wh_key_add_number(key, (double)pieces.count);
  for (size_t i = 0; i < pieces.count; i++) wh_key_add_string(key, pieces.items[i]);
}

void wh_key_add_number(wh_key_t *key, double piece) {
  wh_key_add(key, (wh_text_t){(const char *)&piece, sizeof piece});
}

const char *wh_key_name(wh_arena_t *arena, wh_key_t key) {
  return wh_string_format(arena, "%016" PRIx64 "%016" PRIx64, key.high, key.low);
}

bool wh_key_equal(wh_key_t a, wh_key_t b) {
  return a.low == b.low && a.high == b.high;
}

// base/key.h: 128-bit keys for caches, made from any number of pieces.
#ifndef WH_BASE_KEY_H
#define WH_BASE_KEY_H

#include "base/text.h"

// Start one with `{0}`. The order of the pieces and the borders between them both count.
typedef struct {
  uint64_t low;
  uint64_t high;
} wh_key_t;

void wh_key_add(wh_key_t *key, wh_text_t piece);
// NULL counts as the empty string.
void wh_key_add_string(wh_key_t *key, const char *piece);
void wh_key_add_strings(wh_key_t *key, wh_strings_t pieces);
void wh_key_add_number(wh_key_t *key, double piece);
bool wh_key_equal(wh_key_t a, wh_key_t b);

// 32 hexadecimal digits.
const char *wh_key_name(wh_arena_t *arena, wh_key_t key);

#endif

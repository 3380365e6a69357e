// ir/data/safetensors.h: writes named bytes as a `.safetensors` file, for IREE's runtime.
#ifndef WH_IR_DATA_SAFETENSORS_H
#define WH_IR_DATA_SAFETENSORS_H

#include "base/file.h"
#include "base/json.h"

typedef struct {
  wh_arena_t *arena;
  json_t *index;
  wh_pieces_t contents;
  size_t bytes;
} wh_safetensors_t;

wh_safetensors_t wh_safetensors_start(wh_arena_t *arena);
// Refers to `raw`. The runtime needs no type or shape, so none is recorded.
void wh_safetensors_add(wh_safetensors_t *file, const char *key, wh_text_t raw);
wh_pieces_t wh_safetensors_print(const wh_safetensors_t *file);

#endif

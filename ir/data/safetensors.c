// ir/data/safetensors.c: writes a `.safetensors` file: the size of its index, that, and the bytes.
#include "ir/data/safetensors.h"

#include <string.h>

enum { HEADER_ALIGNMENT = 64 };

wh_safetensors_t wh_safetensors_start(wh_arena_t *arena) {
  return (wh_safetensors_t){arena, wh_json_keep(arena, json_object())};
}

void wh_safetensors_add(wh_safetensors_t *file, const char *key, wh_text_t raw) {
  json_object_set_new(file->index, key,
                      json_pack("{s:s, s:[I], s:[I,I]}", "dtype", "U8", "shape",
                                (json_int_t)raw.size, "data_offsets", (json_int_t)file->bytes,
                                (json_int_t)file->bytes + (json_int_t)raw.size));
  WH_PUSH(file->arena, file->contents, raw);
  file->bytes += raw.size;
}

wh_pieces_t wh_safetensors_print(const wh_safetensors_t *file) {
  uint64_t size = json_dumpb(file->index, NULL, 0, JSON_COMPACT);
  size += -(size + sizeof size) % HEADER_ALIGNMENT;
  char *header = memset(WH_NEW(file->arena, char, sizeof size + size), ' ', sizeof size + size);
  memcpy(header, &size, sizeof size);
  json_dumpb(file->index, header + sizeof size, size, JSON_COMPACT);
  wh_pieces_t pieces = {0};
  WH_PUSH(file->arena, pieces, (wh_text_t){header, sizeof size + size});
  for (size_t i = 0; i < file->contents.count; i++)
    WH_PUSH(file->arena, pieces, file->contents.items[i]);
  return pieces;
}

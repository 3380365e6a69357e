// ir/data/gguf.c: reads the index of a `.gguf` file of version 2 or 3. Of the metadata, only the
// alignment matters.
#include "ir/data/gguf.h"

#include <string.h>

enum { OLDEST_VERSION = 2, NEWEST_VERSION = 3, DEFAULT_ALIGNMENT = 32, DEEPEST_ARRAY = 16 };
enum { UINT32_VALUE = 4, STRING_VALUE = 8, ARRAY_VALUE = 9 };

// By the type of a metadata value. Strings and arrays have no fixed size.
static const unsigned char value_bytes[] = {1, 1, 2, 2, 4, 4, 4, 1, 0, 0, 8, 8, 8};

static const struct {
  unsigned elements;
  unsigned bytes;
} blocks[] = {
    [0] = {1, 4},       // F32
    [1] = {1, 2},       // F16
    [2] = {32, 18},     // Q4_0
    [3] = {32, 20},     // Q4_1
    [6] = {32, 22},     // Q5_0
    [7] = {32, 24},     // Q5_1
    [8] = {32, 34},     // Q8_0
    [9] = {32, 40},     // Q8_1
    [10] = {256, 84},   // Q2_K
    [11] = {256, 110},  // Q3_K
    [12] = {256, 144},  // Q4_K
    [13] = {256, 176},  // Q5_K
    [14] = {256, 210},  // Q6_K
    [15] = {256, 292},  // Q8_K
    [16] = {256, 66},   // IQ2_XXS
    [17] = {256, 74},   // IQ2_XS
    [18] = {256, 98},   // IQ3_XXS
    [19] = {256, 50},   // IQ1_S
    [20] = {32, 18},    // IQ4_NL
    [21] = {256, 110},  // IQ3_S
    [22] = {256, 82},   // IQ2_S
    [23] = {256, 136},  // IQ4_XS
    [24] = {1, 1},      // I8
    [25] = {1, 2},      // I16
    [26] = {1, 4},      // I32
    [27] = {1, 8},      // I64
    [28] = {1, 8},      // F64
    [29] = {256, 56},   // IQ1_M
    [30] = {1, 2},      // BF16
    [34] = {256, 54},   // TQ1_0
    [35] = {256, 66},   // TQ2_0
    [39] = {32, 17},    // MXFP4
    [40] = {64, 36},    // NVFP4
    [41] = {128, 18},   // Q1_0
};

typedef struct {
  wh_text_t rest;
  bool is_broken;
} cursor_t;

static wh_text_t take(cursor_t *cursor, uint64_t size) {
  cursor->is_broken |= size > cursor->rest.size;
  if (cursor->is_broken) return wh_text_of("");
  wh_text_t taken = {cursor->rest.data, size};
  cursor->rest = (wh_text_t){taken.data + size, cursor->rest.size - size};
  return taken;
}

static uint64_t take_number(cursor_t *cursor, size_t size) {
  wh_text_t bytes = take(cursor, size);
  uint64_t number = 0;
  memcpy(&number, bytes.data, bytes.size);
  return number;
}

static wh_text_t take_string(cursor_t *cursor) {
  return take(cursor, take_number(cursor, 8));
}

static void skip_value(cursor_t *cursor, uint64_t type, unsigned depth) {
  cursor->is_broken |= type >= WH_COUNT_OF(value_bytes) || depth > DEEPEST_ARRAY;
  if (cursor->is_broken) return;
  if (type == ARRAY_VALUE) {
    uint64_t item_type = take_number(cursor, 4);
    for (uint64_t left = take_number(cursor, 8); left && !cursor->is_broken; left--)
      skip_value(cursor, item_type, depth + 1);
  } else {
    take(cursor, type == STRING_VALUE ? take_number(cursor, 8) : value_bytes[type]);
  }
}

// Gives the alignment of the tensors' data.
static uint64_t take_metadata(cursor_t *cursor, uint64_t count) {
  uint64_t alignment = DEFAULT_ALIGNMENT;
  for (; count && !cursor->is_broken; count--) {
    wh_text_t key = take_string(cursor);
    uint64_t type = take_number(cursor, 4);
    if (type == UINT32_VALUE && wh_text_equal(key, "general.alignment")) {
      alignment = take_number(cursor, 4);
    } else {
      skip_value(cursor, type, 0);
    }
  }
  return alignment;
}

static uint64_t multiply(cursor_t *cursor, uint64_t a, uint64_t b) {
  uint64_t product = 0;
  cursor->is_broken |= __builtin_mul_overflow(a, b, &product);
  return product;
}

wh_status_t wh_gguf_read(wh_arena_t *arena, wh_text_t file, wh_gguf_tensors_t *out_tensors,
                         wh_error_t *err) {
  *out_tensors = (wh_gguf_tensors_t){0};
  cursor_t cursor = {file};
  take(&cursor, strlen(WH_GGUF_MAGIC));
  uint64_t version = take_number(&cursor, 4);
  if (!cursor.is_broken && (version < OLDEST_VERSION || version > NEWEST_VERSION)) {
    return wh_error_set(err, WH_INVALID,
                        "whittle reads little-endian GGUF of versions %d and %d, and this is "
                        "another; convert it, or give the weights as .irpa or .safetensors",
                        OLDEST_VERSION, NEWEST_VERSION);
  }
  uint64_t count = take_number(&cursor, 8);
  uint64_t alignment = take_metadata(&cursor, take_number(&cursor, 8));
  WH_LIST(uint64_t) offsets = {0};
  for (; count && !cursor.is_broken; count--) {
    wh_text_t name = take_string(&cursor);
    uint64_t elements = 1;
    for (uint64_t axes = take_number(&cursor, 4); axes && !cursor.is_broken; axes--)
      elements = multiply(&cursor, elements, take_number(&cursor, 8));
    uint32_t type = (uint32_t)take_number(&cursor, 4);
    if (type >= WH_COUNT_OF(blocks) || !blocks[type].elements) {
      return wh_error_set(err, WH_INVALID,
                          "it has a tensor of GGML's type %u, which whittle does not know; give "
                          "the weights as .irpa or .safetensors",
                          type);
    }
    uint64_t size = multiply(&cursor, elements / blocks[type].elements, blocks[type].bytes);
    WH_PUSH(arena, *out_tensors, (wh_gguf_tensor_t){name, {NULL, size}, type});
    WH_PUSH(arena, offsets, take_number(&cursor, 8));
  }
  cursor.is_broken |= alignment == 0;
  if (alignment && offsets.count)
    take(&cursor, (alignment - (file.size - cursor.rest.size) % alignment) % alignment);
  for (size_t i = 0; i < offsets.count; i++) {
    cursor_t data = cursor;
    take(&data, offsets.items[i]);
    out_tensors->items[i].bytes = take(&data, out_tensors->items[i].bytes.size);
    cursor.is_broken = data.is_broken;
  }
  return cursor.is_broken ? wh_error_set(err, WH_INVALID, "it is no whole .gguf file") : WH_OK;
}

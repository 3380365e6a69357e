// ir/data/dense.h: the numbers in an attribute, as an array.
#ifndef WH_IR_DATA_DENSE_H
#define WH_IR_DATA_DENSE_H

#include "ir/data/array.h"
#include "ir/module.h"

// Reads a `dense<...>`, a `dense_resource<...>`, a number, or a list or `array<...>` of numbers.
// Gives WH_UNAVAILABLE for any other attribute or an unknown type, and WH_INVALID if the content is
// missing or does not suit the type.
wh_status_t wh_attr_read_array(wh_arena_t *arena, const wh_module_t *module, const char *attr,
                               wh_array_t *out_array, wh_error_t *err);

// `dense<...>` with the array's content, and without a type.
const char *wh_array_spell_dense(wh_arena_t *arena, const wh_array_t *array);
// Two digits for each byte, as in a blob.
void wh_buffer_add_hex(wh_buffer_t *buffer, wh_text_t bytes);

// Reads numbers between any of `separators` into an array whose element and shape are set. One
// element alone is a splat.
wh_status_t wh_array_read_numbers(wh_arena_t *arena, wh_text_t text, const char *separators,
                                  wh_array_t *array, wh_error_t *err);
// Likewise from raw bytes, which it refers to. Elements narrower than a byte may be packed.
wh_status_t wh_array_read_bytes(wh_arena_t *arena, wh_text_t bytes, wh_array_t *array,
                                wh_error_t *err);

#endif

// ir/attribute.h: decodes and builds the text of attributes.
#ifndef WH_IR_ATTRIBUTE_H
#define WH_IR_ATTRIBUTE_H

#include "ir/type.h"

// `dense<CONTENT> : TYPE` or `dense_resource<CONTENT> : TYPE`.
typedef struct {
  bool is_resource;
  bool is_splat;  // The content is one number, for all elements.
  const char *content;
  wh_shaped_t type;
} wh_dense_t;

bool wh_attr_decode_dense(wh_arena_t *arena, const char *attr, wh_dense_t *out_dense);
const char *wh_attr_encode_dense(wh_arena_t *arena, const wh_dense_t *dense);

// Reads `3 : i64`, `true`, `[1 : si64, 2 : si64]`, `array<i64: 1, 2>` or a dense integer tensor
// of a few elements written in decimal.
bool wh_attr_read_ints(wh_arena_t *arena, const char *attr, wh_ints_t *out_ints);
// An attribute in the form of `attr` that holds `ints`. A tensor of rank 1 takes their length.
const char *wh_attr_with_ints(wh_arena_t *arena, const char *attr, wh_ints_t ints);

// Reads `affine_map<(d0, d1) -> (d1, 0)>`. Each result is a dimension's position, or -1 for any
// other expression, whose dimensions are set in `out_mixed`, a bit each.
bool wh_attr_read_map(wh_arena_t *arena, const char *attr, size_t *out_dimensions,
                      wh_ints_t *out_results, uint32_t *out_mixed);

#endif

// ir/type.h: decodes and builds the text of types.
#ifndef WH_IR_TYPE_H
#define WH_IR_TYPE_H

#include "base/text.h"

enum { WH_MAX_RANK = 16, WH_DYNAMIC = -1 };

typedef enum {
  WH_TENSOR,
  WH_MEMREF,
  WH_VECTOR,
  WH_TORCH_VALUE_TENSOR,
  WH_TORCH_TENSOR,
} wh_container_t;

// A type with a known rank and element type.
typedef struct {
  wh_container_t container;
  size_t rank;
  int64_t dims[WH_MAX_RANK];
  const char *element;
  const char *suffix;  // An encoding or a layout, with its comma; usually empty.
} wh_shaped_t;

// False for any other type, and for a rank above WH_MAX_RANK.
bool wh_type_decode(const char *type, wh_shaped_t *out_shaped);
// Interned.
const char *wh_type_encode(const wh_shaped_t *shaped);

// A dynamic dimension counts as one. In floating point, since the product need not fit an integer.
double wh_shaped_elements(const wh_shaped_t *shaped);
size_t wh_shaped_count_dynamic(const wh_shaped_t *shaped);

// What stands for an optional operand or result that is left out.
bool wh_type_is_none(const char *type);
bool wh_type_is_float(const char *type);
// Of any signedness, or `index`.
bool wh_type_is_integer(const char *type);
// The width of an integer or floating-point type, or zero.
unsigned wh_type_bits(const char *type);
// f32 for a float, and the 32-bit integer of the same signedness for a byte or more. Else `type`.
const char *wh_type_simplest(const char *type);
// Whether an entry point can take or give it: tensors and numbers, but not lists or handles.
bool wh_type_is_data(const char *type);

#endif

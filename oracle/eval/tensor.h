// oracle/eval/tensor.h: the values that the evaluator computes with.
//
// What a kernel makes lives until its op ends, unless it is a result. A tensor may share memory
// with others, so only one fresh from wh_tensor_new or wh_tensor_copy may be written to.
#ifndef WH_ORACLE_EVAL_TENSOR_H
#define WH_ORACLE_EVAL_TENSOR_H

#include <complex.h>

#include "ir/data/array.h"

// glibc defines this part of C11 only for GCC.
#ifndef CMPLX
#define CMPLX(real, imaginary) __builtin_complex((double)(real), (double)(imaginary))
#endif

typedef struct wh_call wh_call_t;

// What is known of an element. Zero: every correct implementation has this very value. Above zero:
// it is within that distance, and INFINITY allows anything. Below zero: it is undefined, and the
// number names the origin.
typedef double wh_doubt_t;

// What kind of value made an op undefined or invalid, for a caller that can choose other inputs.
typedef enum {
  WH_REASON_OTHER,
  WH_REASON_ZERO,   // As a divisor, or a step.
  WH_REASON_INDEX,  // Out of range, out of order or repeated.
  WH_REASON_CAST,   // A float that the integer type cannot hold.
} wh_reason_t;

// Weights stay in their own type until something needs their elements.
typedef struct {
  wh_array_t array;
  wh_layout_t layout;
} wh_packed_t;

// Dense and row-major. A scalar has rank zero. Floats are held in float64, unrounded.
typedef struct {
  const wh_element_t *element;
  wh_shape_t shape;
  int64_t count;
  union {
    void *data;
    int64_t *ints;
    double *reals;
    double complex *complexes;
  };
  wh_doubt_t *doubts;         // NULL if all are zero.
  const wh_packed_t *packed;  // Stands in for `data`, but only after wh_operand_packed.
} wh_tensor_t;

typedef WH_LIST(wh_tensor_t *) wh_tensors_t;

// Zeroed. Ends the evaluation, before it allocates, if that would pass the memory limit.
wh_tensor_t *wh_tensor_new(wh_call_t *call, const wh_element_t *element, wh_shape_t shape);
// Likewise, for a caller that sets every element.
wh_tensor_t *wh_tensor_blank(wh_call_t *call, const wh_element_t *element, wh_shape_t shape);
wh_tensor_t *wh_tensor_copy(wh_call_t *call, wh_tensor_t *tensor);
// A header that may be changed, on the same elements and doubts.
wh_tensor_t *wh_tensor_share(wh_call_t *call, wh_tensor_t *tensor);
// The bytes of one item of `data`.
size_t wh_tensor_item_size(const wh_tensor_t *tensor);

// `array`'s bytes must outlive the evaluation. The result may be packed.
wh_tensor_t *wh_tensor_of_array(wh_call_t *call, const wh_array_t *array);
// Rounds to the tensor's type.
wh_array_t wh_tensor_to_array(wh_arena_t *arena, const wh_tensor_t *tensor);
// Gives `tensor` itself if it is not packed. The routines of oracle/eval/ all do this themselves.
wh_tensor_t *wh_unpack(wh_call_t *call, wh_tensor_t *tensor);

// A scalar in the type of `like`, such as a constant of a formula. It is not rounded.
wh_tensor_t *wh_number(wh_call_t *call, const wh_tensor_t *like, double number);
// A scalar, a vector, and 0 to `size` - 1 along one axis of `rank`, all in i64.
wh_tensor_t *wh_integer(wh_call_t *call, int64_t number);
wh_tensor_t *wh_integers(wh_call_t *call, const int64_t *numbers, size_t count);
wh_tensor_t *wh_iota(wh_call_t *call, size_t rank, size_t axis, int64_t size);
// Undefined, and `why` follows the op's name, as in "leaves it uninitialised".
wh_tensor_t *wh_undefined(wh_call_t *call, const wh_element_t *element, wh_shape_t shape,
                          const char *why);
wh_tensor_t *wh_undefined_for(wh_call_t *call, wh_reason_t reason, const wh_element_t *element,
                              wh_shape_t shape, const char *why);

// An element of any kind as a real number. A complex one gives its real part.
double wh_real_at(const wh_tensor_t *tensor, int64_t position);

// For kernels that loop over elements themselves.

static inline wh_doubt_t wh_doubt_at(const wh_tensor_t *tensor, int64_t position) {
  return tensor->doubts ? tensor->doubts[position] : 0;
}
// Their sum, unless one is undefined.
static inline wh_doubt_t wh_doubt_join(wh_doubt_t a, wh_doubt_t b) {
  return a < 0 ? a : b < 0 ? b : a + b;
}
// The doubt of an element that this op leaves undefined. `why` is as for wh_undefined.
wh_doubt_t wh_doubt_undefined(wh_call_t *call, wh_reason_t reason, const char *why);
// Joins `doubt` to that of an element of a fresh tensor.
void wh_doubt_add(wh_call_t *call, wh_tensor_t *fresh, int64_t position, wh_doubt_t doubt);
// Copies an element with its doubt, between tensors of one kind.
void wh_element_copy(wh_call_t *call, wh_tensor_t *fresh, int64_t to, const wh_tensor_t *source,
                     int64_t from);
// Makes all of `fresh` undefined if any of `source` is, and unbounded if any is in doubt.
void wh_doubt_inherit(wh_call_t *call, wh_tensor_t *fresh, const wh_tensor_t *source);

// Anything that an SSA value can hold.
typedef enum {
  WH_DATUM_NONE,
  WH_DATUM_TENSOR,
  WH_DATUM_STRING,
  WH_DATUM_LIST,
  WH_DATUM_CELL,
  WH_DATUM_MEMREF,
} wh_datum_kind_t;

typedef struct wh_datum wh_datum_t;
typedef WH_LIST(wh_datum_t *) wh_data_t;

struct wh_datum {
  wh_datum_kind_t kind;
  wh_tensor_t *tensor;  // May be packed.
  const char *string;   // Interned.
  wh_data_t items;      // Of a list or a tuple.
  wh_datum_t *content;  // Of a cell, which alone can change: a global, or a `!torch.tensor`.
  const struct wh_memref *memref;  // See oracle/eval/memory.h.
};

wh_datum_t *wh_datum_none(wh_call_t *call);
wh_datum_t *wh_datum_of(wh_call_t *call, wh_tensor_t *tensor);
wh_datum_t *wh_datum_string(wh_call_t *call, const char *string);
// These copy the list itself.
wh_datum_t *wh_datum_list(wh_call_t *call, wh_data_t items);
wh_datum_t *wh_datum_list_of(wh_call_t *call, wh_tensors_t tensors);
wh_datum_t *wh_datum_cell(wh_call_t *call, wh_datum_t *content);
void wh_cell_set(wh_call_t *call, wh_datum_t *cell, wh_datum_t *content);
// Unpacked, and looking through a cell or a memref. Any other datum rejects the module.
wh_tensor_t *wh_datum_tensor(wh_call_t *call, const wh_datum_t *datum);

#endif

// oracle/eval/memory.h: bytes at addresses, for IR whose tensors have become buffers.
//
// An address is an integer that names a window on some storage, and a place in it. A read outside
// the window is undefined, as is one of bytes that nothing has written, and a write outside it
// traps. Storage lasts as long as the evaluation.
#ifndef WH_ORACLE_EVAL_MEMORY_H
#define WH_ORACLE_EVAL_MEMORY_H

#include "oracle/eval/call.h"

int64_t wh_memory_allocate(wh_call_t *call, int64_t size);
// Another address for `size` bytes at `address`, which reaches no others. Outside of a forgiving
// window, reads give zero and writes are dropped, as with a GPU's buffer instructions.
int64_t wh_memory_window(wh_call_t *call, int64_t address, int64_t size, bool is_forgiving);
void wh_memory_copy(wh_call_t *call, int64_t to, int64_t from, int64_t size);
// One element, with its doubt.
void wh_memory_load(wh_call_t *call, int64_t address, wh_tensor_t *fresh, int64_t position);
void wh_memory_store(wh_call_t *call, int64_t address, const wh_tensor_t *source, int64_t position);

// Elements in memory: a memref, a binding's tensor, or the bytes of a resource.
typedef struct wh_memref {
  int64_t address;
  const wh_element_t *element;
  wh_layout_t layout;  // In elements.
} wh_memref_t;

// What an element takes. One that shares its byte with others is unsupported.
int64_t wh_stored_bytes(wh_call_t *call, const wh_element_t *element);
wh_memref_t wh_memref_allocate(wh_call_t *call, const wh_element_t *element, wh_shape_t shape);
// The index need not lie within the shape.
int64_t wh_memref_address(const wh_memref_t *memref, const int64_t *index);
wh_tensor_t *wh_memref_read(wh_call_t *call, const wh_memref_t *memref);
// `tensor` must have as many elements, or be a scalar.
void wh_memref_write(wh_call_t *call, const wh_memref_t *memref, wh_tensor_t *tensor);

// A kernel that asks such a datum for its tensor gets what the memory holds then.
wh_datum_t *wh_datum_memref(wh_call_t *call, wh_memref_t memref);
// Moves a tensor into memory, where all who hold the datum see later writes. A memref stays.
const wh_memref_t *wh_datum_place(wh_call_t *call, wh_datum_t *datum);
// Any other datum is unsupported.
const wh_memref_t *wh_datum_as_memref(wh_call_t *call, const wh_datum_t *datum);
#define wh_operand_memref(call, position) wh_datum_as_memref(call, wh_operand_datum(call, position))
#define wh_give_memref(call, ...) wh_give_datum(call, wh_datum_memref(call, __VA_ARGS__))

// Whether `stream` ops change their tied operands, rather than copies of them.
bool wh_ties_are_in_place(const wh_call_t *call);

#endif

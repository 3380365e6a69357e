// oracle/eval/tensor.c: makes tensors, and converts them from and to arrays.
#include <math.h>
#include <string.h>

#include "oracle/eval/machine.h"
#include "oracle/eval/rounding.h"
#include "oracle/eval/walk.h"

// Packing saves nothing on a tensor this small.
enum { MOST_UNPACKED = 1024 };
// Even of a splat. So a size times a small number, or a sum of sizes, cannot overflow.
static const int64_t MOST_ELEMENTS = INT64_C(1) << 40;

size_t wh_tensor_item_size(const wh_tensor_t *tensor) {
  return tensor->element->kind == WH_COMPLEX ? sizeof(double complex) : sizeof(double);
}

// An empty tensor or a splat takes no memory, but kernels still count along its axes.
static void limit_extent(wh_call_t *call, const wh_tensor_t *tensor) {
  if (tensor->count > 0 && tensor->count <= MOST_ELEMENTS) return;
  double extent = 1;
  for (size_t axis = 0; axis < tensor->shape.rank; axis++)
    extent *= fmax((double)tensor->shape.dims[axis], 1);
  if (extent <= (double)MOST_ELEMENTS && extent <= (double)call->machine->heap.limit) return;
  const char *type = wh_shape_spell(call->arena, tensor->shape, tensor->element->name);
  if (extent <= (double)MOST_ELEMENTS) wh_machine_refuse(call, type, extent * sizeof(double));
  wh_machine_stop_at_limit(
      call, wh_string_format(call->arena,
                             "needs a %s, which is past whittle's limit of 2^40 elements", type));
}

static wh_tensor_t *new_header(wh_call_t *call, const wh_element_t *element, wh_shape_t shape) {
  wh_keep_limits(call);
  wh_tensor_t *tensor = wh_machine_alloc(call, 1, sizeof *tensor);
  *tensor = (wh_tensor_t){element, shape, wh_shape_count(shape)};
  WH_REQUIRE(call, tensor->count >= 0, "makes a tensor of the impossible shape %s",
             wh_shape_spell(call->arena, shape, NULL));
  limit_extent(call, tensor);
  return tensor;
}

wh_tensor_t *wh_tensor_blank(wh_call_t *call, const wh_element_t *element, wh_shape_t shape) {
  wh_tensor_t *tensor = new_header(call, element, shape);
  size_t size = wh_tensor_item_size(tensor);
  tensor->data = wh_heap_alloc(&call->machine->heap, (size_t)tensor->count, size);
  if (!tensor->data)
    wh_machine_refuse(call, wh_shape_spell(call->arena, shape, element->name),
                      (double)tensor->count * (double)size);
  wh_heap_hold(tensor, tensor->data);
  return tensor;
}

wh_tensor_t *wh_tensor_new(wh_call_t *call, const wh_element_t *element, wh_shape_t shape) {
  wh_tensor_t *tensor = wh_tensor_blank(call, element, shape);
  memset(tensor->data, 0, (size_t)tensor->count * wh_tensor_item_size(tensor));
  return tensor;
}

wh_tensor_t *wh_tensor_copy(wh_call_t *call, wh_tensor_t *tensor) {
  if (tensor->packed) return wh_unpack(call, tensor);
  wh_tensor_t *copy = wh_tensor_blank(call, tensor->element, tensor->shape);
  memcpy(copy->data, tensor->data, (size_t)copy->count * wh_tensor_item_size(copy));
  if (tensor->doubts)
    memcpy(wh_tensor_doubts(call, copy), tensor->doubts, (size_t)copy->count * sizeof(wh_doubt_t));
  return copy;
}

wh_tensor_t *wh_tensor_share(wh_call_t *call, wh_tensor_t *tensor) {
  wh_tensor_t *header = wh_machine_alloc(call, 1, sizeof *header);
  *header = *tensor;
  wh_heap_hold(header, tensor->data);
  wh_heap_hold(header, tensor->doubts);
  wh_heap_hold(header, (void *)tensor->packed);
  return header;
}

wh_tensor_t *wh_tensor_packed(wh_call_t *call, const wh_element_t *element, wh_packed_t packed) {
  wh_tensor_t *tensor = new_header(call, element, packed.layout.shape);
  wh_packed_t *own = wh_machine_alloc(call, 1, sizeof *own);
  *own = packed;
  tensor->packed = own;
  wh_heap_hold(tensor, own);
  return tensor;
}

wh_tensor_t *wh_tensor_of_array(wh_call_t *call, const wh_array_t *array) {
  wh_tensor_t *tensor = wh_tensor_packed(call, array->element,
                                         (wh_packed_t){*array, wh_layout_row_major(array->shape)});
  const wh_element_t *type = wh_element_number(array->element);
  if (type->kind == WH_REAL && wh_tracks_rounding(call) && wh_working_type(call, type) != type)
    return wh_account_for_type(call, wh_unpack(call, tensor));
  return tensor->count > MOST_UNPACKED ? tensor : wh_unpack(call, tensor);
}

static void widen_floats(const unsigned char *bytes, int64_t step, int64_t count, double *out) {
  float number = 0;
  if (step == 1) {
    // Apart, so that the compiler vectorises it.
    for (int64_t i = 0; i < count; i++)
      out[i] = *(float *)memcpy(&number, bytes + i * 4, sizeof number);
    return;
  }
  for (int64_t i = 0; i < count; i++)
    out[i] = *(float *)memcpy(&number, bytes + i * step * 4, sizeof number);
}

// Whole models have their weights in half types, and each type has few enough numbers to list.
static const float *list_halves(const wh_element_t *element) {
  static float lists[2][1 << 16];
  float *list = lists[element == &wh_bf16];
  bool is_made = list[1] != 0;
  for (uint64_t bits = 0; !is_made && bits < WH_COUNT_OF(lists[0]); bits++)
    list[bits] = (float)wh_real_from_bits(element, bits);
  return list;
}

static void widen_halves(const wh_array_t *array, int64_t first, int64_t step, int64_t count,
                         double *out) {
  const float *list = list_halves(array->element);
  uint16_t bits = 0;
  for (int64_t i = 0; i < count; i++) {
    memcpy(&bits, array->bytes + (first + i * step) * 2, sizeof bits);
    // A float would not keep the payload of a NaN.
    out[i] = isnan(list[bits]) ? wh_real_from_bits(array->element, bits) : list[bits];
  }
}

void wh_packed_read(const wh_packed_t *packed, void *out_data) {
  const wh_array_t *array = &packed->array;
  int64_t *ints = out_data;
  double *reals = out_data;
  for (wh_walk_t walk = wh_walk_start(&packed->layout, 1); walk.length; wh_walk_next(&walk)) {
    if (array->element == &wh_f32) {
      widen_floats(array->bytes + (array->is_splat ? 0 : walk.starts[0] * 4),
                   array->is_splat ? 0 : walk.steps[0], walk.length, reals + walk.done);
      continue;
    }
    if (array->element->kind == WH_REAL && array->element->bits == 16 && !array->is_splat) {
      widen_halves(array, walk.starts[0], walk.steps[0], walk.length, reals + walk.done);
      continue;
    }
    for (int64_t i = 0, to = walk.done; i < walk.length; i++, to++) {
      int64_t from = wh_walk_at(&walk, 0, i);
      switch (array->element->kind) {
        case WH_INTEGER: ints[to] = wh_array_int(array, from); break;
        case WH_REAL: reals[to] = wh_array_real(array, from); break;
        case WH_COMPLEX:
          reals[2 * to] = wh_array_real(array, 2 * from);
          reals[2 * to + 1] = wh_array_real(array, 2 * from + 1);
          break;
      }
    }
  }
}

wh_tensor_t *wh_unpack(wh_call_t *call, wh_tensor_t *tensor) {
  if (!tensor || !tensor->packed) return tensor;
  wh_tensor_t *unpacked = wh_tensor_blank(call, tensor->element, tensor->shape);
  wh_packed_read(tensor->packed, unpacked->data);
  // It was widened while it was packed, and its new type has other subnormals.
  const wh_element_t *stored = tensor->packed->array.element;
  if (stored != tensor->element) wh_allow_flush(call, unpacked, stored);
  return unpacked;
}

wh_array_t wh_tensor_to_array(wh_arena_t *arena, const wh_tensor_t *tensor) {
  wh_array_t array = {tensor->element, tensor->shape};
  const wh_element_t *type = wh_element_number(array.element);
  unsigned char *bytes = wh_array_allocate(arena, &array);
  for (int64_t i = 0, count = wh_array_count_numbers(&array); i < count; i++) {
    wh_array_store(&array, bytes, i,
                   type->kind == WH_INTEGER ? (uint64_t)tensor->ints[i]
                                            : wh_real_to_bits(type, tensor->reals[i]));
  }
  return array;
}

wh_tensor_t *wh_number(wh_call_t *call, const wh_tensor_t *like, double number) {
  const wh_element_t *element = like->element;
  wh_tensor_t *scalar = wh_tensor_new(call, element, WH_SCALAR);
  if (element->kind != WH_INTEGER) {
    scalar->reals[0] = number;
    return wh_account_for_type(call, scalar);
  }
  if (fabs(number) < 0x1p63) {
    scalar->ints[0] = element->bits == 1 ? number != 0 : wh_int_wrap(element, (int64_t)number);
  } else {
    scalar->ints[0] = number > 0 ? wh_int_greatest(element) : wh_int_least(element);
  }
  return scalar;
}

wh_tensor_t *wh_integer(wh_call_t *call, int64_t number) {
  wh_tensor_t *scalar = wh_tensor_blank(call, WH_I64, WH_SCALAR);
  scalar->ints[0] = number;
  return scalar;
}

wh_tensor_t *wh_integers(wh_call_t *call, const int64_t *numbers, size_t count) {
  wh_tensor_t *vector = wh_tensor_blank(call, WH_I64, WH_SHAPE((int64_t)count));
  for (size_t i = 0; i < count; i++) vector->ints[i] = numbers[i];
  return vector;
}

wh_tensor_t *wh_iota(wh_call_t *call, size_t rank, size_t axis, int64_t size) {
  wh_shape_t shape = {0};
  for (size_t i = 0; i < rank; i++) wh_shape_append(call, &shape, i == axis ? size : 1);
  wh_tensor_t *iota = wh_tensor_blank(call, WH_I64, shape);
  for (int64_t i = 0; i < iota->count; i++) iota->ints[i] = i;
  return iota;
}

double wh_real_at(const wh_tensor_t *tensor, int64_t position) {
  if (tensor->element->kind == WH_INTEGER)
    return wh_int_to_real(tensor->element, tensor->ints[position]);
  return tensor->reals[tensor->element->part ? 2 * position : position];
}

// oracle/ops/common/reading.c: reads the settings, operands and body that an op must have.
#include "oracle/ops/common/reading.h"

#include <inttypes.h>

#include "oracle/ops/common/tensors.h"

const char *wh_operand_place(wh_call_t *call, size_t position) {
  return wh_string_format(call->arena, "#%zu", position);
}

static void require_place(wh_call_t *call, const char *place) {
  WH_REQUIRE(call, wh_has(call, place), "lacks '%s'", place);
}

int64_t wh_int_needed(wh_call_t *call, const char *place) {
  require_place(call, place);
  return wh_int_from(call, place, 0);
}

wh_shape_t wh_shape_from(wh_call_t *call, const char *place) {
  require_place(call, place);
  return wh_shape_of_ints(call, wh_ints_from(call, place));
}

wh_ints_t wh_ints_needed(wh_call_t *call, const char *place, size_t count) {
  wh_ints_t ints = wh_ints_from(call, place);
  WH_REQUIRE(call, ints.count == count, "has %zu number%s in '%s', not %zu", ints.count,
             wh_plural(ints.count), place, count);
  return ints;
}

size_t wh_axis_within(wh_call_t *call, const char *place, size_t rank, int64_t absent) {
  WH_REQUIRE(call, rank > 0, "names an axis of a scalar");
  return wh_axis_from(call, place, rank, absent);
}

// An operand stands for each INT64_MIN.
wh_ints_t wh_mixed_ints(wh_call_t *call, const char *place, size_t *next) {
  wh_ints_t ints = wh_ints_from(call, place);
  for (size_t i = 0; i < ints.count; i++) {
    if (ints.items[i] == INT64_MIN) ints.items[i] = wh_int_of(call, wh_operand(call, (*next)++));
  }
  return ints;
}

const wh_element_t *wh_onnx_float_from(wh_call_t *call, const char *place,
                                       const wh_element_t *absent) {
  enum { ABSENT, FLOAT, FLOAT16 = 10, DOUBLE = 11, BFLOAT16 = 16 };
  int64_t type = wh_int_from(call, place, ABSENT);
  switch (type) {
    case ABSENT: return absent;
    case FLOAT: return &wh_f32;
    case FLOAT16: return &wh_f16;
    case DOUBLE: return &wh_f64;
    case BFLOAT16: return &wh_bf16;
    default: wh_unsupported(call, "%s %" PRId64, place, type);
  }
}

wh_tensor_t *wh_scalar_operand(wh_call_t *call, size_t position) {
  return wh_scalar_of(call, wh_operand(call, position));
}

wh_ints_t wh_operand_ints(wh_call_t *call, size_t first, size_t count) {
  wh_ints_t ints = {0};
  for (size_t i = 0; i < count; i++)
    WH_PUSH(call->arena, ints, wh_int_of(call, wh_operand(call, first + i)));
  return ints;
}

wh_shape_t wh_sized_result_shape(wh_call_t *call) {
  wh_shape_t shape = wh_result_shape(call, 0);
  size_t next = call->op->operands.count;
  for (size_t axis = shape.rank; axis-- > 0;) {
    if (shape.dims[axis] != WH_DYNAMIC) continue;
    WH_REQUIRE(call, next > 0, "lacks a size for a dynamic dimension");
    shape.dims[axis] = wh_int_of(call, wh_operand(call, --next));
    if (shape.dims[axis] < 0) wh_trap(call, "is given a negative size");
  }
  return shape;
}

wh_shape_t wh_static_result_shape(wh_call_t *call) {
  wh_shape_t shape = wh_result_shape(call, 0);
  for (size_t axis = 0; axis < shape.rank; axis++)
    WH_REQUIRE(call, shape.dims[axis] != WH_DYNAMIC, "has a dynamic size that nothing gives");
  return shape;
}

wh_tensor_t *wh_run_body(wh_call_t *call, wh_tensors_t arguments) {
  wh_tensors_t values = wh_run_lanes(call, wh_region_at(call, 0), arguments);
  WH_REQUIRE(call, values.count == 1, "has a body that gives %zu values", values.count);
  return values.items[0];
}

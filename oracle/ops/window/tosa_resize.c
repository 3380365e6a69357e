// oracle/ops/window/tosa_resize.c: TOSA's resize, whose coordinates are exact fractions.
#include "oracle/ops/window/interpolate.h"
#include "oracle/ops/window/rules.h"

// Its weights are whole numbers that add up to the scale's numerator.
static wh_taps_t tosa_taps(wh_call_t *call, int64_t size, size_t axis, bool is_bilinear) {
  const int64_t *scale = wh_window_ints(call, "scale|#1", 4, 0, 1).items + 2 * axis;
  int64_t offset = wh_window_ints(call, "offset|#2", 2, 0, INT32_MIN).items[axis];
  int64_t border = wh_window_ints(call, "border|#3", 2, 0, INT32_MIN).items[axis];
  WH_REQUIRE(call, size > 0 && size <= INT32_MAX, "resizes an axis that is empty or too long");
  int64_t count = ((size - 1) * scale[0] - offset + border) / scale[1] + 1;
  wh_shape_t shape = wh_shape_of_ints(call, WH_INTS(is_bilinear ? 2 : 1, count));
  wh_taps_t taps = {wh_tensor_blank(call, WH_I64, shape),
                    is_bilinear ? wh_tensor_blank(call, WH_I64, shape) : NULL};
  for (int64_t i = 0; i < count; i++) {
    int64_t at = i * scale[1] + offset;
    int64_t rest = (at % scale[0] + scale[0]) % scale[0];
    int64_t before = (at - rest) / scale[0];
    int64_t first = before + (!is_bilinear && 2 * rest >= scale[0]);
    taps.indices->ints[i] = WH_MAX(0, WH_MIN(first, size - 1));
    if (!is_bilinear) continue;
    taps.indices->ints[count + i] = WH_MAX(0, WH_MIN(before + 1, size - 1));
    taps.weights->ints[i] = scale[0] - rest;
    taps.weights->ints[count + i] = rest;
  }
  return taps;
}

static void tosa_resize(wh_call_t *call) {
  bool is_bilinear = wh_choice_from(call, "mode", "NEAREST_NEIGHBOR|BILINEAR");
  wh_tensor_t *x = wh_promote(call, wh_operand(call, 0), wh_result_element(call, 0));
  WH_REQUIRE(call, x->shape.rank == 4, "has an input of rank %zu", x->shape.rank);
  for (size_t axis = 0; axis < 2; axis++) {
    wh_taps_t taps = tosa_taps(call, x->shape.dims[axis + 1], axis, is_bilinear);
    if (is_bilinear && x->element->kind == WH_REAL) {
      wh_tensor_t *fractions = wh_promote(call, taps.weights, &wh_f64);
      fractions = wh_div(call, fractions, wh_sum(call, fractions, WH_AXIS(0)));
      taps.weights =
          wh_allow(call, wh_promote(call, fractions, x->element), 2, wh_number(call, x, 1));
    }
    x = wh_interpolate_axis(call, x, axis + 1, taps);
  }
  wh_give(call, x);
}

// clang-format off
const wh_op_row_t wh_tosa_resize_ops[] = {
    {"tosa.resize", .kernel = tosa_resize, .error_model = WH_COMPOSITE, WH_LETTERS("n..c->n..c"),
     .retyping = WH_TYPES_FLOATS},
    {0},
};
// clang-format on

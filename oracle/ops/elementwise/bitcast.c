// oracle/ops/elementwise/bitcast.c: reads the bits of a tensor as another type.
#include "oracle/ops/elementwise/bitcast.h"

#include "oracle/ops/common/argument_lists.h"
#include "oracle/ops/elementwise/family.h"

// A complex element is two numbers, and any other is one.
static const wh_element_t *number_of(const wh_element_t *element) {
  return element->kind == WH_COMPLEX ? element->part : element;
}
static int64_t count_numbers(const wh_element_t *element) {
  return element->kind == WH_COMPLEX ? 2 : 1;
}
static int64_t width_of(const wh_element_t *element) {
  return number_of(element)->bits * count_numbers(element);
}

static uint64_t bits_at(const wh_tensor_t *x, int64_t number) {
  if (x->element->kind == WH_INTEGER) return (uint64_t)x->ints[number];
  return wh_real_to_bits(number_of(x->element), x->reals[number]);
}

// The bits of a number in doubt may be any, and so may those of a NaN.
static wh_doubt_t doubt_of_bits(const wh_tensor_t *x, int64_t number) {
  wh_doubt_t doubt = wh_doubt_at(x, number / count_numbers(x->element));
  bool is_nan = x->element->kind != WH_INTEGER && isnan(x->reals[number]);
  return doubt > 0 || (doubt == 0 && is_nan) ? INFINITY : doubt;
}

wh_tensor_t *wh_bitcast(wh_call_t *call, wh_tensor_t *x, const wh_element_t *element,
                        wh_shape_t shape) {
  if (x->element == element) return wh_reshape(call, x, shape);
  x = wh_unpack(call, x);
  wh_tensor_t *result = wh_tensor_new(call, element, shape);
  WH_REQUIRE(call, x->count * width_of(x->element) == result->count * width_of(element),
             "changes the number of bits");
  int64_t from = number_of(x->element)->bits, to = number_of(element)->bits;
  for (int64_t i = 0; i < result->count * count_numbers(element); i++) {
    uint64_t bits = 0;
    for (int64_t filled = 0, taken; filled < to; filled += taken) {
      int64_t source = (i * to + filled) / from, skipped = (i * to + filled) % from;
      taken = WH_MIN(from - skipped, to - filled);
      bits |= (bits_at(x, source) >> skipped & UINT64_MAX >> (64 - taken)) << filled;
      wh_doubt_add(call, result, i / count_numbers(element), doubt_of_bits(x, source));
    }
    if (element->kind == WH_INTEGER) {
      result->ints[i] = wh_int_wrap(element, (int64_t)bits);
    } else {
      result->reals[i] = wh_real_from_bits(number_of(element), bits);
    }
  }
  return result;
}

// A wider element takes the last axis, and a narrower one adds one.
static void bitcast(wh_call_t *call) {
  wh_tensor_t *x = wh_operand(call, 0);
  const wh_element_t *element = wh_result_element(call, 0);
  int64_t from = width_of(x->element), to = width_of(element);
  wh_shape_t shape = x->shape;
  if (to < from) wh_shape_append(call, &shape, from / to);
  if (to > from && shape.rank) shape.rank--;
  wh_give(call, wh_bitcast(call, x, element, shape));
}

// The last axis grows or shrinks.
static void view_as_type(wh_call_t *call) {
  wh_tensor_t *x = wh_operand(call, 0);
  const wh_element_t *element = wh_result_element(call, 0);
  // PyTorch keeps a boolean in a byte.
  const wh_element_t *byte = wh_element_of_integer(8, true);
  if (x->element == WH_BOOL) x = wh_cast(call, x, byte);
  if (element == WH_BOOL) element = byte;
  wh_shape_t shape = x->shape;
  if (shape.rank && x->count)
    shape.dims[shape.rank - 1] =
        shape.dims[shape.rank - 1] * width_of(x->element) / width_of(element);
  wh_give(call, wh_bitcast(call, x, element, x->count ? shape : wh_result_shape(call, 0)));
}

// The axes that both sides have are one, but for the last if the op resizes it.
static void leading_axes(wh_site_t *site) {
  wh_dims_t input = wh_site_operand(site, 0), result = wh_site_result(site, 0);
  size_t shared = WH_MIN(input.rank, result.rank);
  for (size_t i = 0; i + site->row->variant.resizes_last_axis < shared; i++)
    wh_dim_equal(site, wh_dim_at(site, input, (int64_t)i), wh_dim_at(site, result, (int64_t)i));
}

// clang-format off
static const wh_op_argument_t onnx_bit_cast_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"to", WH_ROLE_ELEMENT_TYPE, WH_KIND_TYPE}, {0}};
static const wh_op_argument_t aten_view_dtype_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_ELEMENT_TYPE, WH_KIND_TYPE}, {0}};

const wh_op_row_t wh_bitcast_ops[] = {
    {"arith.bitcast", WH_EACH(bitcast), .traits.defines_nan = true, .traits.passes_values_on = true,
     .elements = WH_OF_BOOL | WH_OF_SIGNED | WH_OF_FLOATS, .arguments = wh_unary_arguments},
    {"complex.bitcast", WH_EACH(bitcast), .traits.passes_values_on = true},
    {"tensor.bitcast", WH_EACH(bitcast), .traits.passes_values_on = true},
    {"onnx.BitCast", WH_EACH(bitcast), .traits.passes_values_on = true, .elements = WH_OF_ALL,
     .arguments = onnx_bit_cast_arguments},
    {"stablehlo.bitcast_convert", .kernel = bitcast, .shape_rule = leading_axes,
     .traits.takes_lanes = true, .traits.passes_values_on = true, .elements = WH_OF_ALL,
     .arguments = wh_unary_arguments},
    {"torch.aten.view.dtype", .kernel = view_as_type, .variant.resizes_last_axis = true,
     .shape_rule = leading_axes, .traits.passes_values_on = true, .elements = WH_OF_ALL,
     .arguments = aten_view_dtype_arguments},
    {"torch.aten.view_copy.dtype", .kernel = view_as_type, .variant.resizes_last_axis = true,
     .shape_rule = leading_axes, .traits.passes_values_on = true, .elements = WH_OF_ALL,
     .arguments = aten_view_dtype_arguments},
    {0},
};
// clang-format on

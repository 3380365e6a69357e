// oracle/ops/elementwise/quantize.c: linear quantization, and ONNX's ops for it.
#include "oracle/ops/elementwise/quantize.h"

#include "oracle/ops/common/argument_lists.h"
#include "oracle/ops/common/reading.h"
#include "oracle/ops/common/tensors.h"
#include "oracle/ops/elementwise/activation.h"
#include "oracle/ops/elementwise/family.h"

wh_tensor_t *wh_remove_zero_point(wh_call_t *call, wh_tensor_t *x, wh_tensor_t *zero_point) {
  const wh_element_t *element = x->element->bits < 32 ? WH_I32 : WH_I64;
  if (x->element == WH_I32 && !zero_point) return x;
  if (x->element->kind == WH_REAL) element = x->element->bits < 32 ? &wh_f32 : x->element;
  x = wh_promote(call, x, element);
  return zero_point ? wh_sub(call, x, wh_promote(call, zero_point, element)) : x;
}

wh_tensor_t *wh_dequantize(wh_call_t *call, wh_tensor_t *x, wh_tensor_t *scale,
                           wh_tensor_t *zero_point) {
  wh_tensor_t *steps = wh_remove_zero_point(call, x, zero_point);
  return wh_mul(call, wh_promote(call, steps, scale->element), scale);
}

// Implementations round the quotient before they look for a tie.
static wh_tensor_t *in_steps(wh_call_t *call, wh_tensor_t *x, wh_tensor_t *scale) {
  if (x->element->kind == WH_INTEGER) x = wh_cast(call, x, scale->element);
  return wh_round_to_type(call, wh_div(call, x, scale));
}

static wh_tensor_t *plus_zero_point(wh_call_t *call, wh_tensor_t *x, wh_tensor_t *zero_point) {
  x = wh_promote(call, x, &wh_f64);
  return zero_point ? wh_add(call, x, wh_promote(call, zero_point, &wh_f64)) : x;
}

wh_tensor_t *wh_quantize_within(wh_call_t *call, wh_tensor_t *x, wh_tensor_t *scale,
                                wh_tensor_t *zero_point, const wh_element_t *element, int64_t least,
                                int64_t greatest) {
  x = plus_zero_point(call, wh_unary(call, round_even, in_steps(call, x, scale)), zero_point);
  x = wh_clamp(call, x, wh_number(call, x, (double)least), wh_number(call, x, (double)greatest));
  return wh_cast(call, x, element);
}

wh_tensor_t *wh_quantize(wh_call_t *call, wh_tensor_t *x, wh_tensor_t *scale,
                         wh_tensor_t *zero_point, const wh_element_t *element) {
  WH_REQUIRE(call, element->kind == WH_INTEGER && element->bits <= 32, "quantizes to %s",
             element->name);
  return wh_quantize_within(call, x, scale, zero_point, element, wh_int_least(element),
                            wh_int_greatest(element));
}

wh_tensor_t *wh_per_block(wh_call_t *call, wh_tensor_t *parameter, wh_shape_t shape, size_t axis,
                          int64_t block) {
  WH_REQUIRE(call, block > 0 && parameter->shape.rank == shape.rank && axis < shape.rank,
             "has parameters that do not fit its blocks");
  int64_t size = shape.dims[axis];
  WH_REQUIRE(call, parameter->shape.dims[axis] == size / block + (size % block != 0),
             "has the wrong number of blocks");
  wh_tensor_t *blocks = wh_div(call, wh_iota(call, 1, 0, size), wh_integer(call, block));
  return wh_take_along(call, parameter, axis, blocks, NULL);
}

// The scale or the zero point, for the whole tensor, each slice, or each block of a slice.
static wh_tensor_t *onnx_parameter(wh_call_t *call, size_t position, wh_shape_t shape) {
  wh_tensor_t *parameter =
      position == 1 ? wh_operand(call, 1) : wh_operand_optional(call, position);
  wh_ignore(call, "axis");
  int64_t block = wh_int_from(call, "block_size", 0);
  if (!parameter || parameter->count == 1) return wh_per_axis(call, parameter, 0, 0);
  size_t axis = wh_axis_from(call, "axis", shape.rank, 1);
  return block ? wh_per_block(call, parameter, shape, axis, block)
               : wh_per_axis(call, parameter, shape.rank, axis);
}

static void quantize_linear(wh_call_t *call) {
  wh_ignore(call, "output_dtype");
  wh_tensor_t *x = wh_operand(call, 0);
  wh_tensor_t *scale = onnx_parameter(call, 1, x->shape), *zero = onnx_parameter(call, 2, x->shape);
  bool is_float = scale->element->kind == WH_REAL && scale->element->bits > 8;
  const wh_element_t *precision =
      wh_onnx_float_from(call, "precision", is_float ? scale->element : &wh_f32);
  // Models divide by a scale that they derived from `x`, which makes ties likely.
  x = wh_round_to_type(call, wh_cast(call, x, precision));
  scale = wh_round_to_type(call, wh_cast(call, scale, precision));
  const wh_element_t *element = wh_result_element(call, 0);
  bool saturates = wh_int_from(call, "saturate", 1);
  if (element->kind == WH_INTEGER) {
    wh_give(call, wh_quantize(call, x, scale, zero, element));
    return;
  }
  x = plus_zero_point(call, in_steps(call, x, scale), zero);
  wh_give(call, saturates ? wh_cast_saturating(call, x, element) : wh_cast(call, x, element));
}

static void dequantize_linear(wh_call_t *call) {
  wh_ignore(call, "output_dtype");
  wh_tensor_t *x = wh_operand(call, 0);
  wh_tensor_t *scale =
      wh_promote(call, onnx_parameter(call, 1, x->shape), wh_result_element(call, 0));
  wh_give(call, wh_dequantize(call, x, scale, onnx_parameter(call, 2, x->shape)));
}

static void dynamic_quantize(wh_call_t *call) {
  const wh_element_t *byte = wh_element_of_integer(8, true);
  wh_tensor_t *x = wh_reshape(call, wh_operand(call, 0), WH_SHAPE(-1)),
              *zero = wh_number(call, x, 0);
  wh_tensor_t *least = wh_reshape(call, wh_fold(call, &wh_fn_min, x, WH_AXIS(0), zero), WH_SCALAR);
  wh_tensor_t *most = wh_reshape(call, wh_fold(call, &wh_fn_max, x, WH_AXIS(0), zero), WH_SCALAR);
  wh_tensor_t *range = wh_round_to_type(call, wh_sub(call, most, least));

  wh_tensor_t *scale = wh_round_to_type(call, wh_div(call, range, wh_number(call, x, 255)));
  scale = wh_select(call, wh_equal(call, range, zero), wh_number(call, x, 1), scale);
  wh_tensor_t *zero_point = wh_quantize(call, wh_unary(call, neg, least), scale, NULL, byte);
  wh_give(call, wh_quantize(call, wh_operand(call, 0), scale, zero_point, byte));
  wh_give(call, scale);
  wh_give(call, zero_point);
}

// In `com.microsoft`'s QLinear ops, a scale and a zero point follow each input, and then come those
// of the result.
static wh_tensor_t *dequantized_operand(wh_call_t *call, size_t position) {
  return wh_dequantize(call, wh_operand(call, position), wh_operand(call, position + 1),
                       wh_operand_optional(call, position + 2));
}

static void give_quantized(wh_call_t *call, wh_tensor_t *x, size_t position) {
  wh_give(call, wh_quantize(call, x, wh_operand(call, position),
                            wh_operand_optional(call, position + 1), wh_result_element(call, 0)));
}

static void qlinear_binary(wh_call_t *call) {
  wh_tensor_t *a = dequantized_operand(call, 0), *b = dequantized_operand(call, 3);
  give_quantized(call, wh_apply(call, call->row->function, a, b), 6);
}

static void qlinear_activation(wh_call_t *call) {
  double alpha = wh_real_from(call, "alpha", NAN);
  give_quantized(call,
                 wh_activate(call, call->row->variant.activation_name, dequantized_operand(call, 0),
                             alpha, NAN),
                 3);
}

static void qlinear_where(wh_call_t *call) {
  wh_tensor_t *a = dequantized_operand(call, 1), *b = dequantized_operand(call, 4);
  give_quantized(call, wh_select(call, wh_operand(call, 0), a, b), 7);
}

// Here the result's scale and zero point come first.
static void qlinear_concat(wh_call_t *call) {
  wh_tensors_t parts = {0};
  for (size_t i = 2; i < call->op->operands.count; i += 3)
    WH_PUSH(call->arena, parts, dequantized_operand(call, i));
  WH_REQUIRE(call, parts.count && wh_has(call, "axis"), "lacks its inputs or its axis");
  size_t axis = wh_axis_from(call, "axis", parts.items[0]->shape.rank, 0);
  give_quantized(call, wh_concat(call, parts, axis), 0);
}

// The axis that is joined stays as it is.
static void concat_rule(wh_site_t *site) {
  wh_dims_t result = wh_site_result(site, 0);
  wh_dim_t joined = wh_site_spell_axis(site, "axis", result, 0);
  wh_dim_freeze(site, joined);
  for (size_t i = 2; i < site->op->operands.count; i += 3) {
    for (int64_t axis = 0; axis < (int64_t)result.rank; axis++) {
      wh_dim_t dim = wh_dim_at(site, result, axis);
      if (dim != joined) wh_dim_equal(site, dim, wh_dim_at(site, wh_site_operand(site, i), axis));
    }
  }
}

// clang-format off
const wh_op_row_t wh_quantize_ops[] = {
    {"onnx.QuantizeLinear", .kernel = quantize_linear, .error_model = WH_DISCONTINUOUS,
     .shape_rule = wh_rule_per_channel, .arguments = WH_ARGUMENTS({"axis", WH_ROLE_AXES})},
    {"onnx.DequantizeLinear", .kernel = dequantize_linear, .error_model = WH_ULPS,
     .shape_rule = wh_rule_per_channel, .arguments = WH_ARGUMENTS({"axis", WH_ROLE_AXES})},
    {"onnx.DynamicQuantizeLinear", .kernel = dynamic_quantize, .error_model = WH_DISCONTINUOUS,
     .shape_rule = wh_rule_like_first, .elements = WH_OF_F32, .arguments = wh_unary_arguments},
    {"onnx.QLinearAdd", WH_EACH(qlinear_binary), .function = &wh_fn_add,
     .error_model = WH_DISCONTINUOUS},
    {"onnx.QLinearMul", WH_EACH(qlinear_binary), .function = &wh_fn_mul,
     .error_model = WH_DISCONTINUOUS},
    {"onnx.QLinearLeakyRelu", WH_EACH(qlinear_activation), .variant.activation_name = "LeakyRelu",
     .error_model = WH_DISCONTINUOUS},
    {"onnx.QLinearSigmoid", WH_EACH(qlinear_activation), .variant.activation_name = "Sigmoid",
     .error_model = WH_DISCONTINUOUS},
    {"onnx.QLinearWhere", WH_EACH(qlinear_where), .error_model = WH_DISCONTINUOUS},
    {"onnx.QLinearConcat", .kernel = qlinear_concat, .error_model = WH_DISCONTINUOUS,
     .shape_rule = concat_rule},
    {0},
};
// clang-format on

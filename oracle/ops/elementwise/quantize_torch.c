// oracle/ops/elementwise/quantize_torch.c: PyTorch's quantized tensors and quantizing ops.
//
// A `!torch.qint8` tensor is a list: its integers, and a scale and a zero point that broadcast.
#include "oracle/ops/common/argument_lists.h"
#include "oracle/ops/common/tensors.h"
#include "oracle/ops/elementwise/family.h"
#include "oracle/ops/elementwise/quantize.h"

// An op's first three operands are always the tensor, its scale and its zero point.

// Without an axis, one scale is for all.
static wh_tensor_t *laid_out(wh_call_t *call, wh_tensor_t *parameter) {
  const char *axis = wh_place(call, WH_ROLE_AXES);
  size_t rank = wh_operand(call, 0)->shape.rank;
  return wh_per_axis(call, parameter, rank, axis ? wh_axis_from(call, axis, rank, 0) : rank);
}

// PyTorch's kernels keep a scale in f32, though it comes in f64.
static wh_tensor_t *scale_of(wh_call_t *call) {
  return laid_out(call, wh_cast(call, wh_operand(call, 1), &wh_f32));
}

static wh_tensor_t *zero_point_of(wh_call_t *call) {
  return laid_out(call, wh_operand_optional(call, 2));
}

// This may break a tie otherwise than a division does.
static wh_tensor_t *times_reciprocal(wh_call_t *call, wh_tensor_t *x, wh_tensor_t *scale) {
  return wh_mul(call, x, wh_round_to_type(call, wh_div(call, wh_number(call, scale, 1), scale)));
}

static wh_tensor_t *quantized_within(wh_call_t *call, const wh_element_t *element, int64_t least,
                                     int64_t greatest) {
  wh_tensor_t *steps = times_reciprocal(call, wh_operand(call, 0), scale_of(call));
  return wh_quantize_within(call, steps, wh_number(call, steps, 1), zero_point_of(call), element,
                            least, greatest);
}

static wh_tensor_t *quantized(wh_call_t *call, const wh_element_t *element) {
  if (element->kind != WH_INTEGER) wh_unsupported(call, "quantizing to %s", element->name);
  int64_t least = wh_int_least(element), greatest = wh_int_greatest(element);
  least = wh_int_from(call, wh_place(call, WH_ROLE_LEAST), least);
  greatest = wh_int_from(call, wh_place(call, WH_ROLE_GREATEST), greatest);
  return quantized_within(call, element, least, greatest);
}

static void give_with_parameters(wh_call_t *call, wh_tensor_t *integers) {
  wh_tensor_t *zero_point = zero_point_of(call);
  WH_REQUIRE(call, zero_point, "has no zero point");
  wh_give_datum(call, wh_datum_list_of(call, WH_TENSORS(integers, scale_of(call), zero_point)));
}

static void quantize(wh_call_t *call) {
  give_with_parameters(call, quantized(call, wh_result_element(call, 0)));
}

static void attach_parameters(wh_call_t *call) {
  give_with_parameters(call, wh_cast(call, wh_operand(call, 0), wh_result_element(call, 0)));
}

static void dequantize(wh_call_t *call) {
  wh_data_t parts = wh_operand_datum(call, 0)->items;
  if (parts.count != 3) wh_unsupported(call, "a tensor whose scale is not known");
  wh_give(call, wh_dequantize(call, wh_datum_tensor(call, parts.items[0]),
                              wh_datum_tensor(call, parts.items[1]),
                              wh_datum_tensor(call, parts.items[2])));
}

static void integers_of(wh_call_t *call) {
  wh_datum_t *datum = wh_operand_datum(call, 0);
  wh_give(call, wh_datum_tensor(call, datum->items.count ? datum->items.items[0] : datum));
}

static void quantize_plainly(wh_call_t *call) {
  wh_give(call, quantized(call, wh_result_element(call, 0)));
}

static void dequantize_plainly(wh_call_t *call) {
  wh_give(call, wh_dequantize(call, wh_operand(call, 0), scale_of(call), zero_point_of(call)));
}

// The second result, if there is one, marks the elements that were not clamped.
static void fake_quantize(wh_call_t *call) {
  wh_tensor_t *integers = quantized(call, WH_I64);
  wh_give(call, wh_dequantize(call, integers, scale_of(call), zero_point_of(call)));
  if (call->op->results.count < 2) return;
  wh_tensor_t *unclamped = quantized_within(call, WH_I64, INT32_MIN, INT32_MAX);
  wh_give(call, wh_equal(call, integers, unclamped));
}

static void fake_quantize_if_enabled(wh_call_t *call) {
  if (!wh_int_from(call, "#3", 1)) wh_unsupported(call, "quantization that is turned off");
  fake_quantize(call);
}

// A scale is for a whole row, or for each group along it.
static wh_tensor_t *along_rows(wh_call_t *call, wh_tensor_t *parameter) {
  wh_shape_t shape = wh_operand(call, 0)->shape;
  const char *size = wh_place(call, WH_ROLE_GROUP_SIZE);
  if (!parameter || !size) return parameter;
  return wh_per_block(call, parameter, shape, shape.rank - 1, wh_int_from(call, size, 0));
}

static void dequantize_rows(wh_call_t *call) {
  wh_give(call, wh_dequantize(call, wh_operand(call, 0), along_rows(call, wh_operand(call, 1)),
                              along_rows(call, wh_operand_optional(call, 2))));
}

// Unlike the other ops, these add the zero point before they round.
static void quantize_rows(wh_call_t *call) {
  wh_tensor_t *scale = along_rows(call, wh_operand(call, 1)), *one = wh_number(call, scale, 1);
  wh_tensor_t *zero_point = wh_promote(call, along_rows(call, wh_operand(call, 2)), scale->element);
  wh_tensor_t *steps = wh_add(call, times_reciprocal(call, wh_operand(call, 0), scale), zero_point);
  wh_give(call, wh_quantize_within(call, steps, one, NULL, wh_result_integer(call),
                                   wh_int_from(call, "#3", 0), wh_int_from(call, "#4", 0)));
}

// clang-format off
static const wh_op_argument_t aten_fake_quantize_per_tensor_affine_arguments[] = {
    {"#3", WH_ROLE_LEAST}, {"#4", WH_ROLE_GREATEST}, {0}};
static const wh_op_argument_t aten_fake_quantize_per_channel_affine_arguments[] = {
    {"#3", WH_ROLE_AXES}, {"#4", WH_ROLE_LEAST}, {"#5", WH_ROLE_GREATEST}, {0}};

const wh_op_row_t wh_torch_quantize_ops[] = {
    {"torch.aten.quantize_per_tensor", WH_EACH(quantize), .error_model = WH_DISCONTINUOUS},
    {"torch.aten.quantize_per_channel", .kernel = quantize, .error_model = WH_DISCONTINUOUS,
     .shape_rule = wh_rule_per_channel, .arguments = WH_ARGUMENTS({"#3", WH_ROLE_AXES})},
    {"torch.aten._make_per_tensor_quantized_tensor", WH_EACH(attach_parameters),
     .error_model = WH_DISCONTINUOUS},
    {"torch.per_tensor_affine.create", WH_EACH(attach_parameters), .error_model = WH_DISCONTINUOUS},
    {"torch.aten._make_per_channel_quantized_tensor", .kernel = attach_parameters,
     .error_model = WH_DISCONTINUOUS, .shape_rule = wh_rule_per_channel,
     .arguments = WH_ARGUMENTS({"#3", WH_ROLE_AXES})},
    {"torch.aten.dequantize.self", WH_EACH(dequantize), .error_model = WH_ULPS,
     .elements = WH_OF_ALL, .arguments = wh_unary_arguments},
    {"torch.aten.dequantize.tensor", WH_EACH(dequantize), .error_model = WH_ULPS},
    {"torch.aten.int_repr", WH_EACH(integers_of)},

    {"torch.aten.fake_quantize_per_tensor_affine", WH_EACH(fake_quantize),
     .error_model = WH_DISCONTINUOUS, .arguments = aten_fake_quantize_per_tensor_affine_arguments},
    {"torch.aten.fake_quantize_per_tensor_affine.tensor_qparams", WH_EACH(fake_quantize),
     .error_model = WH_DISCONTINUOUS, .arguments = aten_fake_quantize_per_tensor_affine_arguments},
    {"torch.aten.fake_quantize_per_tensor_affine_cachemask", WH_EACH(fake_quantize),
     .error_model = WH_DISCONTINUOUS, .arguments = aten_fake_quantize_per_tensor_affine_arguments},
    {"torch.aten._fake_quantize_per_tensor_affine_cachemask_tensor_qparams",
     WH_EACH(fake_quantize_if_enabled), .error_model = WH_DISCONTINUOUS,
     .arguments = WH_ARGUMENTS({"#4", WH_ROLE_LEAST}, {"#5", WH_ROLE_GREATEST})},
    {"torch.aten.fake_quantize_per_channel_affine", .kernel = fake_quantize,
     .error_model = WH_DISCONTINUOUS, .shape_rule = wh_rule_per_channel,
     .arguments = aten_fake_quantize_per_channel_affine_arguments},
    {"torch.aten.fake_quantize_per_channel_affine_cachemask", .kernel = fake_quantize,
     .error_model = WH_DISCONTINUOUS, .shape_rule = wh_rule_per_channel,
     .arguments = aten_fake_quantize_per_channel_affine_arguments},

    {"torch.quantized_decomposed.quantize_per_tensor", WH_EACH(quantize_plainly),
     .error_model = WH_DISCONTINUOUS, .arguments = aten_fake_quantize_per_tensor_affine_arguments},
    {"torch.quantized_decomposed.quantize_per_tensor.tensor", WH_EACH(quantize_plainly),
     .error_model = WH_DISCONTINUOUS, .arguments = aten_fake_quantize_per_tensor_affine_arguments},
    {"torch.quantized_decomposed.quantize_per_tensor.tensor2", WH_EACH(quantize_plainly),
     .error_model = WH_DISCONTINUOUS, .arguments = aten_fake_quantize_per_tensor_affine_arguments},
    {"torch.quantized_decomposed.quantize_per_channel", .kernel = quantize_plainly,
     .error_model = WH_DISCONTINUOUS, .shape_rule = wh_rule_per_channel,
     .arguments = aten_fake_quantize_per_channel_affine_arguments},
    {"torch.quantized_decomposed.dequantize_per_tensor", WH_EACH(dequantize_plainly),
     .error_model = WH_DISCONTINUOUS},
    {"torch.quantized_decomposed.dequantize_per_tensor.tensor", WH_EACH(dequantize_plainly),
     .error_model = WH_DISCONTINUOUS},
    {"torch.quantized_decomposed.dequantize_per_tensor.tensor2", WH_EACH(dequantize_plainly),
     .error_model = WH_DISCONTINUOUS},
    {"torch.quantized_decomposed.dequantize_per_channel", .kernel = dequantize_plainly,
     .error_model = WH_DISCONTINUOUS, .shape_rule = wh_rule_per_channel,
     .arguments = WH_ARGUMENTS({"#3", WH_ROLE_AXES})},
    {"torch.quantized_decomposed.quantize_per_token", .kernel = quantize_rows,
     .error_model = WH_DISCONTINUOUS, WH_LETTERS("*.,*.,?*.->*.")},
    {"torch.quantized_decomposed.quantize_per_channel_group", .kernel = quantize_rows,
     .error_model = WH_DISCONTINUOUS, WH_LETTERS("*.,*.,?*.->*."),
     .arguments = WH_ARGUMENTS({"#6", WH_ROLE_GROUP_SIZE})},
    {"torch.quantized_decomposed.dequantize_per_token", .kernel = dequantize_rows,
     .error_model = WH_DISCONTINUOUS, WH_LETTERS("*.,*.,?*.->*.")},
    {"torch.quantized_decomposed.dequantize_per_channel_group", .kernel = dequantize_rows,
     .error_model = WH_DISCONTINUOUS, WH_LETTERS("*.,*.,?*.->*."),
     .arguments = WH_ARGUMENTS({"#6", WH_ROLE_GROUP_SIZE})},
    {0},
};
// clang-format on

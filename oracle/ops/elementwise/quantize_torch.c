// oracle/ops/elementwise/quantize_torch.c: PyTorch's quantized tensors and quantizing ops.
//
// A `!torch.qint8` tensor is a list: its integers, and a scale and a zero point that broadcast.
#include "oracle/ops/elementwise/family.h"
#include "oracle/ops/elementwise/quantize.h"

// Where an op's arguments are. The first three are always the tensor, its scale and its zero point.
typedef struct {
  const char *axis;  // NULL if one scale is for all.
  const char *least;
  const char *greatest;
} places_t;

static wh_tensor_t *laid_out(wh_call_t *call, wh_tensor_t *parameter) {
  const places_t *places = call->with;
  size_t rank = wh_operand(call, 0)->shape.rank;
  return wh_per_axis(call, parameter, rank,
                     places->axis ? wh_axis_from(call, places->axis, rank, 0) : rank);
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
  const places_t *places = call->with;

  if (element->kind != WH_INTEGER) wh_unsupported(call, "quantizing to %s", element->name);
  int64_t least = wh_int_least(element), greatest = wh_int_greatest(element);
  if (places->least) {
    least = wh_int_from(call, places->least, least);
    greatest = wh_int_from(call, places->greatest, greatest);
  }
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

// A scale is for a whole row, or for each group along it. `with` is the place of a group's size.
static wh_tensor_t *along_rows(wh_call_t *call, wh_tensor_t *parameter) {
  wh_shape_t shape = wh_operand(call, 0)->shape;
  if (!parameter || !call->with) return parameter;
  return wh_per_block(call, parameter, shape, shape.rank - 1, wh_int_from(call, call->with, 0));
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
#define ROWS(name, kernel, group) \
  {"torch.quantized_decomposed." name, wh_rule_letters, WH_TYPES_FIXED, "*.,*.,?*.->*.", kernel, WH_DISCONTINUOUS, group}
#define WHOLE(name, kernel, least, greatest) \
  WH_EACH("torch." name, FIXED, kernel, DISCONTINUOUS, &(const places_t){NULL, least, greatest})
#define CHANNELS(name, kernel, least, greatest) \
  {"torch." name, wh_rule_per_channel, WH_TYPES_FIXED, "#3", kernel, WH_DISCONTINUOUS, &(const places_t){"#3", least, greatest}}

const wh_op_row_t wh_torch_quantize_ops[] = {
    WHOLE("aten.quantize_per_tensor", quantize, NULL, NULL),
    CHANNELS("aten.quantize_per_channel", quantize, NULL, NULL),
    WHOLE("aten._make_per_tensor_quantized_tensor", attach_parameters, NULL, NULL),
    WHOLE("per_tensor_affine.create", attach_parameters, NULL, NULL),
    CHANNELS("aten._make_per_channel_quantized_tensor", attach_parameters, NULL, NULL),
    WH_EACH("torch.aten.dequantize.self", FIXED, dequantize, ULPS, NULL),
    WH_EACH("torch.aten.dequantize.tensor", FIXED, dequantize, ULPS, NULL),
    WH_EACH("torch.aten.int_repr", FIXED, integers_of, EXACT, NULL),

    WHOLE("aten.fake_quantize_per_tensor_affine", fake_quantize, "#3", "#4"),
    WHOLE("aten.fake_quantize_per_tensor_affine.tensor_qparams", fake_quantize, "#3", "#4"),
    WHOLE("aten.fake_quantize_per_tensor_affine_cachemask", fake_quantize, "#3", "#4"),
    WHOLE("aten._fake_quantize_per_tensor_affine_cachemask_tensor_qparams", fake_quantize_if_enabled, "#4", "#5"),
    CHANNELS("aten.fake_quantize_per_channel_affine", fake_quantize, "#4", "#5"),
    CHANNELS("aten.fake_quantize_per_channel_affine_cachemask", fake_quantize, "#4", "#5"),

    WHOLE("quantized_decomposed.quantize_per_tensor", quantize_plainly, "#3", "#4"),
    WHOLE("quantized_decomposed.quantize_per_tensor.tensor", quantize_plainly, "#3", "#4"),
    WHOLE("quantized_decomposed.quantize_per_tensor.tensor2", quantize_plainly, "#3", "#4"),
    CHANNELS("quantized_decomposed.quantize_per_channel", quantize_plainly, "#4", "#5"),
    WHOLE("quantized_decomposed.dequantize_per_tensor", dequantize_plainly, NULL, NULL),
    WHOLE("quantized_decomposed.dequantize_per_tensor.tensor", dequantize_plainly, NULL, NULL),
    WHOLE("quantized_decomposed.dequantize_per_tensor.tensor2", dequantize_plainly, NULL, NULL),
    CHANNELS("quantized_decomposed.dequantize_per_channel", dequantize_plainly, NULL, NULL),
        ROWS("quantize_per_token", quantize_rows, NULL),
    ROWS("quantize_per_channel_group", quantize_rows, "#6"),
    ROWS("dequantize_per_token", dequantize_rows, NULL),
    ROWS("dequantize_per_channel_group", dequantize_rows, "#6"),
    {0},
};
// clang-format on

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

static wh_tensor_t *quantized(wh_call_t *call, const wh_element_t *element) {
  const places_t *places = call->with;
  WH_REQUIRE(call, element->kind != WH_COMPLEX, "quantizes to complex numbers");
  if (element->kind != WH_INTEGER) wh_unsupported(call, "quantizing to %s", element->name);
  int64_t least = wh_int_least(element), greatest = wh_int_greatest(element);
  if (places->least) {
    least = wh_int_from(call, places->least, least);
    greatest = wh_int_from(call, places->greatest, greatest);
  }
  // It multiplies by the reciprocal, which may break a tie otherwise than a division does.
  wh_tensor_t *scale = scale_of(call), *one = wh_number(call, scale, 1);
  wh_tensor_t *inverse = wh_round_to_type(call, wh_div(call, one, scale));
  wh_tensor_t *steps = wh_mul(call, wh_operand(call, 0), inverse);
  return wh_quantize_within(call, steps, one, zero_point_of(call), element, least, greatest);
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
  wh_tensor_t *unclamped = wh_quantize_within(call, wh_operand(call, 0), scale_of(call),
                                              zero_point_of(call), WH_I64, INT32_MIN, INT32_MAX);
  const places_t *places = call->with;
  wh_tensor_t *least = wh_tensor_from(call, places->least),
              *greatest = wh_tensor_from(call, places->greatest);
  wh_give(call, wh_equal(call, wh_clamp(call, unclamped, least, greatest), unclamped));
}

static void fake_quantize_if_enabled(wh_call_t *call) {
  if (!wh_int_from(call, "#3", 1)) wh_unsupported(call, "quantization that is turned off");
  fake_quantize(call);
}

// clang-format off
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
    {0},
};
// clang-format on

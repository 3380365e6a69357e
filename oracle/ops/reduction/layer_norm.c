// oracle/ops/reduction/layer_norm.c: layer and root-mean-square normalisation, over the last axes.
#include "oracle/ops/common/reading.h"
#include "oracle/ops/reduction/normalize.h"
#include "oracle/ops/reduction/rules.h"

// Subtracts no mean.
static wh_normalized_t normalize_rms(wh_call_t *call, wh_tensor_t *x, wh_axes_t axes,
                                     double epsilon) {
  wh_tensor_t *inverse =
      wh_inverse_deviation(call, wh_mean(call, wh_mul(call, x, x), axes), epsilon);
  return (wh_normalized_t){.x = wh_mul(call, x, inverse), .inverse_deviation = inverse};
}

// PyTorch names the axes by their sizes.
static wh_axes_t torch_axes(wh_call_t *call, const char *place, wh_shape_t shape) {
  wh_shape_t sizes = wh_shape_from(call, place);
  size_t first = shape.rank - WH_MIN(sizes.rank, shape.rank);
  WH_REQUIRE(call, wh_shape_equal(wh_shape_without(shape, WH_AXES(0, first)), sizes),
             "has an input that does not end in its normalized_shape");
  return WH_AXES(first, shape.rank);
}

static void torch_layer_norm(wh_call_t *call) {
  wh_tensor_t *x = wh_working_operand(call);
  wh_normalized_t normalized =
      wh_normalize(call, x, torch_axes(call, "#1", x->shape), wh_real_from(call, "#4", 0));
  wh_give(call, wh_affine(call, normalized.x, wh_operand_optional(call, 2),
                          wh_operand_optional(call, 3)));
  wh_give(call, normalized.mean);
  wh_give(call, normalized.inverse_deviation);
}

static void torch_rms_norm(wh_call_t *call) {
  wh_tensor_t *x = wh_working_operand(call);
  if (x->element->kind != WH_REAL) wh_unsupported(call, "elements of %s", x->element->name);
  double epsilon = wh_real_from(call, "#3", wh_real_ulp(x->element, 1));
  wh_normalized_t normalized = normalize_rms(call, x, torch_axes(call, "#1", x->shape), epsilon);
  wh_give(call, wh_mul_optional(call, normalized.x, wh_operand_optional(call, 2)));
}

static wh_axes_t onnx_axes(wh_call_t *call, const wh_tensor_t *x) {
  return WH_AXES(wh_axis_from(call, "axis", x->shape.rank, -1), x->shape.rank);
}

// ONNX goes back to the input's type before it scales and shifts.
static void give_onnx(wh_call_t *call, wh_normalized_t normalized, wh_tensor_t *scale,
                      wh_tensor_t *shift) {
  wh_tensor_t *x = wh_promote(call, normalized.x, wh_operand_packed(call, 0)->element);
  wh_give(call, wh_affine(call, x, scale, shift));
}

static void onnx_layer_norm(wh_call_t *call) {
  wh_tensor_t *x = wh_stashed_operand(call);
  wh_normalized_t normalized =
      wh_normalize(call, x, onnx_axes(call, x), wh_real_from(call, "epsilon", 1e-5F));
  give_onnx(call, normalized, wh_operand(call, 1), wh_operand_optional(call, 2));
  wh_give(call, normalized.mean);
  wh_give(call, normalized.inverse_deviation);
}

static void onnx_rms_norm(wh_call_t *call) {
  wh_tensor_t *x = wh_stashed_operand(call);
  wh_normalized_t normalized =
      normalize_rms(call, x, onnx_axes(call, x), wh_real_from(call, "epsilon", 1e-5F));
  give_onnx(call, normalized, wh_operand(call, 1), NULL);
  wh_give(call, normalized.inverse_deviation);
}

// ONNX Runtime's fusion of a residual connection, a bias and a normalisation.
static void give_skip_norm(wh_call_t *call, bool is_rms) {
  wh_tensor_t *sum = wh_add_optional(call, wh_add(call, wh_operand(call, 0), wh_operand(call, 1)),
                                     wh_operand_optional(call, is_rms ? 3 : 4));
  wh_normalized_t normalized = (is_rms ? normalize_rms : wh_normalize)(
      call, wh_widen(call, sum), onnx_axes(call, sum), wh_real_from(call, "epsilon", 1e-12F));
  give_onnx(call, normalized, wh_operand(call, 2), is_rms ? NULL : wh_operand_optional(call, 3));
  // An importer may drop the two statistics, which have no name in most models.
  if (call->op->results.count != 2) {
    wh_shape_t shape = normalized.inverse_deviation->shape;
    wh_give(call, is_rms ? wh_undefined(call, &wh_f32, shape, "has no mean") : normalized.mean);
    wh_give(call, normalized.inverse_deviation);
  }
  wh_give(call, sum);
}

static void skip_layer_norm(wh_call_t *call) {
  give_skip_norm(call, false);
}
static void skip_rms_norm(wh_call_t *call) {
  give_skip_norm(call, true);
}

// Its function body adds 1e-9 to the deviation, not to the variance.
static void mean_variance_norm(wh_call_t *call) {
  wh_tensor_t *x = wh_working_operand(call);
  size_t rank = x->shape.rank;
  wh_axes_t axes = wh_axes_from(call, "axes", rank);
  if (!wh_has(call, "axes")) axes = WH_AXIS(0) | WH_AXIS(2) | WH_AXIS(wh_axis_of(call, 3, rank));
  wh_moments_t moments = wh_moments(call, x, axes ? axes : WH_AXES(0, rank), 0);
  wh_tensor_t *deviation = wh_unary(call, sqrt, moments.variance);
  wh_give(call,
          wh_div(call, moments.deviations, wh_add(call, deviation, wh_number(call, x, 1e-9F))));
}

static void normalized_shape_rule(wh_site_t *site) {
  wh_dims_t input = wh_site_operand(site, 0);
  size_t count = wh_site_ints(site, "#1").count;
  if (!wh_site_require(site, count <= input.rank)) return;
  wh_dims_t normalized = {input.first + input.rank - count, count};
  wh_site_spell_sizes(site, "#1", normalized);
  wh_dims_keep_axes(site, normalized);
  for (size_t i = 2; i < site->op->operands.count; i++)
    wh_dims_broadcast(site, wh_site_operand(site, i), input);
  for (size_t i = 0; i < site->op->results.count; i++)
    wh_dims_broadcast(site, wh_site_result(site, i), input);
}

// clang-format off
static const wh_op_argument_t onnx_layer_normalization_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"#2", WH_ROLE_DATA, WH_KIND_TENSOR, .is_optional = true},
    {"axis", WH_ROLE_AXES, WH_KIND_INT, .is_optional = true},
    {"epsilon", WH_ROLE_EPSILON, WH_KIND_FLOAT, .is_optional = true},
    {"stash_type", WH_ROLE_ELEMENT_TYPE, WH_KIND_TYPE, .is_optional = true}, {0}};
static const wh_op_argument_t onnx_mean_variance_normalization_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"axes", WH_ROLE_AXES, WH_KIND_INTS, .is_optional = true},
    {"epsilon", WH_ROLE_EPSILON, WH_KIND_FLOAT, .is_optional = true}, {0}};
static const wh_op_argument_t onnx_rmsnormalization_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_OTHER_DATA, WH_KIND_TENSOR},
    {"axis", WH_ROLE_AXES, WH_KIND_INT, .is_optional = true},
    {"epsilon", WH_ROLE_EPSILON, WH_KIND_FLOAT, .is_optional = true},
    {"stash_type", WH_ROLE_ELEMENT_TYPE, WH_KIND_TYPE, .is_optional = true}, {0}};
static const wh_op_argument_t aten_layer_norm_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_SIZES, WH_KIND_INTS},
    {"#2", WH_ROLE_DATA, WH_KIND_TENSOR, .is_optional = true},
    {"#3", WH_ROLE_BIAS, WH_KIND_TENSOR, .is_optional = true},
    {"#4", WH_ROLE_EPSILON, WH_KIND_FLOAT}, {"#5", WH_ROLE_OPTION, WH_KIND_BOOL}, {0}};
static const wh_op_argument_t aten_native_layer_norm_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_SIZES, WH_KIND_INTS},
    {"#2", WH_ROLE_DATA, WH_KIND_TENSOR, .is_optional = true},
    {"#3", WH_ROLE_BIAS, WH_KIND_TENSOR, .is_optional = true},
    {"#4", WH_ROLE_EPSILON, WH_KIND_FLOAT}, {0}};
static const wh_op_argument_t aten_rms_norm_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_SIZES, WH_KIND_INTS},
    {"#2", WH_ROLE_DATA, WH_KIND_TENSOR, .is_optional = true},
    {"#3", WH_ROLE_EPSILON, WH_KIND_FLOAT, .is_optional = true}, {0}};

const wh_op_row_t wh_layer_norm_ops[] = {
    {"onnx.LayerNormalization", .kernel = onnx_layer_norm, .error_model = WH_COMPOSITE,
     .shape_rule = wh_rule_along_axes, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS,
     .arguments = onnx_layer_normalization_arguments},
    {"onnx.MeanVarianceNormalization", .kernel = mean_variance_norm, .error_model = WH_COMPOSITE,
     .shape_rule = wh_rule_along_axes, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS,
     .arguments = onnx_mean_variance_normalization_arguments},
    {"onnx.RMSNormalization", .kernel = onnx_rms_norm, .error_model = WH_COMPOSITE,
     .shape_rule = wh_rule_along_axes, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS,
     .arguments = onnx_rmsnormalization_arguments},
    {"onnx.SimplifiedLayerNormalization", .kernel = onnx_rms_norm, .error_model = WH_COMPOSITE,
     .shape_rule = wh_rule_along_axes, .retyping = WH_TYPES_FLOATS,
     .arguments = WH_ARGUMENTS({"axis", WH_ROLE_AXES})},
    {"onnx.SkipLayerNormalization", .kernel = skip_layer_norm, .error_model = WH_COMPOSITE,
     .shape_rule = wh_rule_along_axes, .retyping = WH_TYPES_FLOATS,
     .arguments = WH_ARGUMENTS({"axis", WH_ROLE_AXES})},
    {"onnx.SkipSimplifiedLayerNormalization", .kernel = skip_rms_norm, .error_model = WH_COMPOSITE,
     .shape_rule = wh_rule_along_axes, .retyping = WH_TYPES_FLOATS,
     .arguments = WH_ARGUMENTS({"axis", WH_ROLE_AXES})},
    {"torch.aten.layer_norm", .kernel = torch_layer_norm, .error_model = WH_COMPOSITE,
     .shape_rule = normalized_shape_rule, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS,
     .arguments = aten_layer_norm_arguments},
    {"torch.aten.native_layer_norm", .kernel = torch_layer_norm, .error_model = WH_COMPOSITE,
     .shape_rule = normalized_shape_rule, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS,
     .arguments = aten_native_layer_norm_arguments},
    {"torch.aten.rms_norm", .kernel = torch_rms_norm, .error_model = WH_COMPOSITE,
     .shape_rule = normalized_shape_rule, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_FLOATS | WH_OF_COMPLEX, .arguments = aten_rms_norm_arguments},
    {0},
};
// clang-format on

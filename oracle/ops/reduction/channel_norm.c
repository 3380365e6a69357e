// oracle/ops/reduction/channel_norm.c: batch, instance, group and local response normalisation.
#include "oracle/ops/common/allowances.h"
#include "oracle/ops/reduction/normalize.h"
#include "oracle/shapes/site.h"

enum { BATCH_AXIS, CHANNEL_AXIS };

// An input and the axis of its channels.
typedef struct {
  wh_tensor_t *x;
  size_t axis;
  wh_axes_t other_axes;
} channels_t;

static channels_t channels_of(wh_call_t *call, size_t position) {
  wh_tensor_t *x = wh_working(call, wh_operand(call, position));
  // To ONNX, a vector is a batch with one channel.
  if (call->is_torch && x->shape.rank == 1) x = wh_unsqueeze(call, x, WH_AXIS(CHANNEL_AXIS));
  WH_REQUIRE(call, x->shape.rank > 0, "has no channels");
  size_t axis = wh_axis_from(call, "feature_index", x->shape.rank, CHANNEL_AXIS);
  return (channels_t){x, axis, WH_AXES(0, x->shape.rank) & ~WH_AXIS(axis)};
}

// An operand with a number for each channel, shaped to broadcast. NULL if it is none.
static wh_tensor_t *per_channel(wh_call_t *call, channels_t channels, size_t position) {
  wh_tensor_t *numbers = wh_operand_optional(call, position);
  if (!numbers) return NULL;
  numbers = wh_reshape(call, numbers, WH_SHAPE(channels.x->shape.dims[channels.axis]));
  return wh_unsqueeze(call, wh_working(call, numbers), channels.other_axes);
}

static wh_tensor_t *required(wh_call_t *call, wh_tensor_t *statistic) {
  WH_REQUIRE(call, statistic, "lacks its statistics");
  return statistic;
}

static void give_like_input(wh_call_t *call, wh_tensor_t *x) {
  wh_give(call, wh_reshape(call, x, wh_operand_packed(call, 0)->shape));
}

static void give_vector(wh_call_t *call, wh_tensor_t *x) {
  wh_give(call, wh_reshape(call, x, WH_SHAPE(x->count)));
}

// In every dialect the operands are the input, the scale, the shift, the mean and the variance.

// Folds the statistics into the scale and the shift, so as to pass over the input only twice.
static void give_by_stored_statistics(wh_call_t *call, double epsilon) {
  channels_t channels = channels_of(call, 0);
  wh_tensor_t *mean = required(call, per_channel(call, channels, 3));
  wh_tensor_t *variance = required(call, per_channel(call, channels, 4));
  wh_tensor_t *scale = wh_mul_optional(call, wh_inverse_deviation(call, variance, epsilon),
                                       per_channel(call, channels, 1));
  wh_tensor_t *shift =
      wh_affine(call, wh_unary(call, neg, mean), scale, per_channel(call, channels, 2));
  give_like_input(call, wh_add(call, wh_mul(call, channels.x, scale), shift));
}

static wh_normalized_t give_by_own_statistics(wh_call_t *call, double epsilon, bool spans_batch) {
  channels_t channels = channels_of(call, 0);
  wh_axes_t axes = channels.other_axes & ~(spans_batch ? 0 : WH_AXIS(BATCH_AXIS));
  wh_normalized_t normalized = wh_normalize(call, channels.x, axes, epsilon);
  give_like_input(call, wh_affine(call, normalized.x, per_channel(call, channels, 1),
                                  per_channel(call, channels, 2)));
  return normalized;
}

static double epsilon_attribute(wh_call_t *call) {
  return wh_real_from(call, "epsilon", 1e-5F);
}

static void inference(wh_call_t *call) {
  give_by_stored_statistics(call, epsilon_attribute(call));
}

static void training(wh_call_t *call) {
  wh_normalized_t normalized = give_by_own_statistics(call, epsilon_attribute(call), true);
  give_vector(call, normalized.mean);
  give_vector(call, normalized.variance);
}

static void give_running(wh_call_t *call, size_t position, wh_tensor_t *current, double momentum) {
  wh_tensor_t *stored = required(call, per_channel(call, channels_of(call, 0), position));
  wh_tensor_t *weight = wh_number(call, current, momentum);
  wh_tensor_t *rest = wh_sub(call, wh_number(call, current, 1), weight);
  give_vector(call, wh_add(call, wh_mul(call, stored, weight), wh_mul(call, current, rest)));
}

static void onnx_batch_norm(wh_call_t *call) {
  wh_ignore(call, "consumed_inputs|is_test");
  if (!wh_int_from(call, "spatial", 1)) wh_unsupported(call, "spatial = 0");
  double momentum = wh_real_from(call, "momentum", 0.9F);
  if (wh_int_from(call, "training_mode", 0)) {
    wh_normalized_t normalized = give_by_own_statistics(call, epsilon_attribute(call), true);
    give_running(call, 3, normalized.mean, momentum);
    give_running(call, 4, normalized.variance, momentum);
    return;
  }
  if (call->op->results.count > 1) wh_unsupported(call, "training without training_mode");
  inference(call);
}

static void onnx_instance_norm(wh_call_t *call) {
  wh_ignore(call, "consumed_inputs");
  give_by_own_statistics(call, epsilon_attribute(call), false);
}

// In inference PyTorch saves no statistics, and gives two empty tensors for them.
static void give_torch_inference(wh_call_t *call, double epsilon) {
  give_by_stored_statistics(call, epsilon);
  for (size_t i = 1; i < call->op->results.count; i++) {
    wh_shape_t shape = wh_result_shape(call, i);
    if (wh_shape_count(shape) < 0) shape = WH_SHAPE(0);
    wh_give(call, wh_undefined(call, wh_result_element(call, i), shape, "saves no statistics"));
  }
}

static void give_torch_norm(wh_call_t *call, bool spans_batch) {
  double epsilon = wh_real_from(call, "#7", 0);
  if (!wh_int_from(call, "#5", 0)) {
    give_torch_inference(call, epsilon);
    return;
  }
  if (wh_operand_datum(call, 3)->kind == WH_DATUM_CELL)
    wh_unsupported(call, "updating statistics in place");
  wh_normalized_t normalized = give_by_own_statistics(call, epsilon, spans_batch);
  give_vector(call, normalized.mean);
  give_vector(call, normalized.inverse_deviation);
}

static void torch_batch_norm(wh_call_t *call) {
  give_torch_norm(call, true);
}
static void torch_instance_norm(wh_call_t *call) {
  give_torch_norm(call, false);
}

static void torch_inference(wh_call_t *call) {
  give_torch_inference(call, wh_real_from(call, "#6", 0));
}

// The operands are the input, the scale, the mean, the variance and the output's gradient.
static void batch_norm_gradient(wh_call_t *call) {
  channels_t channels = channels_of(call, 0);
  wh_tensor_t *gradient = wh_operand(call, 4);
  wh_tensor_t *mean = required(call, per_channel(call, channels, 2));
  wh_tensor_t *variance = required(call, per_channel(call, channels, 3));
  wh_tensor_t *inverse = wh_inverse_deviation(call, variance, epsilon_attribute(call));
  wh_normalized_t normalized = {wh_mul(call, wh_sub(call, channels.x, mean), inverse), mean,
                                variance, inverse};
  wh_tensor_t *scaled = wh_mul_optional(call, gradient, per_channel(call, channels, 1));
  wh_give(call, wh_normalize_gradient(call, normalized, channels.other_axes, scaled));
  give_vector(call, wh_sum(call, wh_mul(call, gradient, normalized.x), channels.other_axes));
  give_vector(call, wh_sum(call, gradient, channels.other_axes));
}

// Gives the normalised input in its own shape, and the statistics as [batch, group].
static wh_normalized_t normalize_groups(wh_call_t *call, wh_tensor_t *x, int64_t groups,
                                        double epsilon) {
  WH_REQUIRE(call, x->shape.rank >= 2 && groups > 0 && x->shape.dims[CHANNEL_AXIS] % groups == 0,
             "cannot split its channels into %lld groups", (long long)groups);
  int64_t size = wh_shape_count_along(x->shape, WH_AXES(1, x->shape.rank)) / groups;
  wh_tensor_t *grouped = wh_reshape(call, x, WH_SHAPE(x->shape.dims[BATCH_AXIS], groups, size));
  wh_normalized_t normalized = wh_normalize(call, grouped, WH_AXIS(2), epsilon);
  return (wh_normalized_t){wh_reshape(call, normalized.x, x->shape),
                           wh_squeeze(call, normalized.mean, WH_AXIS(2)), NULL,
                           wh_squeeze(call, normalized.inverse_deviation, WH_AXIS(2))};
}

static void give_torch_group_norm(wh_call_t *call, const char *groups, const char *epsilon,
                                  size_t scale) {
  channels_t channels = channels_of(call, 0);
  wh_normalized_t normalized = normalize_groups(call, channels.x, wh_int_from(call, groups, 0),
                                                wh_real_from(call, epsilon, 0));
  wh_give(call, wh_affine(call, normalized.x, per_channel(call, channels, scale),
                          per_channel(call, channels, scale + 1)));
  wh_give(call, normalized.mean);
  wh_give(call, normalized.inverse_deviation);
}

static void group_norm(wh_call_t *call) {
  give_torch_group_norm(call, "#1", "#4", 2);
}
static void native_group_norm(wh_call_t *call) {
  give_torch_group_norm(call, "#6", "#7", 1);
}

// Opset 18 has a scale and a shift for each group, and opset 21 for each channel.
static wh_tensor_t *per_group_or_channel(wh_call_t *call, size_t position, int64_t groups) {
  channels_t channels = channels_of(call, 0);
  wh_tensor_t *numbers = wh_operand(call, position);
  if (numbers->count != groups) return per_channel(call, channels, position);
  int64_t count = channels.x->shape.dims[CHANNEL_AXIS];
  numbers = wh_broadcast(call, wh_reshape(call, numbers, WH_SHAPE(groups, 1)),
                         WH_SHAPE(groups, count / groups));
  return wh_unsqueeze(call, wh_reshape(call, numbers, WH_SHAPE(count)), channels.other_axes);
}

static void onnx_group_norm(wh_call_t *call) {
  int64_t groups = wh_int_from(call, "num_groups", 0);
  wh_tensor_t *x = wh_onnx_opset(call) < 21 ? channels_of(call, 0).x : wh_stashed_operand(call);
  x = normalize_groups(call, x, groups, epsilon_attribute(call)).x;
  wh_give(call,
          wh_affine(call, wh_promote(call, x, wh_result_element(call, 0)),
                    per_group_or_channel(call, 1, groups), per_group_or_channel(call, 2, groups)));
}

// x / (bias + alpha / size * the sum of squares over `size` neighbouring channels) ^ beta.
static void local_response_norm(wh_call_t *call) {
  wh_tensor_t *x = wh_working_operand(call);
  int64_t size = wh_int_from(call, "size", 0);
  WH_REQUIRE(call, size > 0 && x->shape.rank >= 2, "needs channels and a size above zero");
  int64_t count = x->shape.dims[CHANNEL_AXIS];
  int64_t low[WH_MAX_RANK] = {[CHANNEL_AXIS] = WH_MIN((size - 1) / 2, count)};
  int64_t high[WH_MAX_RANK] = {[CHANNEL_AXIS] = WH_MIN(size / 2, count)};
  wh_tensor_t *squares = wh_pad(call, wh_mul(call, x, x), low, high, NULL, wh_number(call, x, 0));
  wh_layout_t windows = wh_layout_row_major(squares->shape);
  windows.shape = x->shape;
  wh_shape_append(call, &windows.shape, low[CHANNEL_AXIS] + 1 + high[CHANNEL_AXIS]);
  windows.strides[x->shape.rank] = windows.strides[CHANNEL_AXIS];
  wh_axes_t window = WH_AXIS(x->shape.rank);
  wh_tensor_t *sums =
      wh_squeeze(call, wh_sum(call, wh_view(call, squares, windows), window), window);
  sums =
      wh_loosen(call, wh_scale(call, sums, wh_real_from(call, "alpha", 1e-4F) / (double)size), 2);
  wh_tensor_t *base = wh_add(call, sums, wh_number(call, x, wh_real_from(call, "bias", 1)));
  wh_tensor_t *beta = wh_number(call, x, wh_real_from(call, "beta", 0.75));
  wh_give(call, wh_div(call, x, wh_apply(call, &wh_fn_pow, base, beta)));
}

static void tie_to_channel(wh_site_t *site, wh_dims_t dims, wh_dim_t channel) {
  wh_dims_t input = wh_site_operand(site, 0);
  if (dims.rank > 1) wh_dims_equal(site, input, dims);
  if (dims.rank == 1 && wh_dim_size(site, dims.first) != 0) wh_dim_equal(site, dims.first, channel);
}

// Every other value is like the input, or has a number for each channel.
static void channel_rule(wh_site_t *site) {
  wh_dim_t channel = wh_site_spell_axis(site, wh_site_place(site, WH_ROLE_AXES),
                                        wh_site_operand(site, 0), CHANNEL_AXIS);
  for (size_t i = 1; i < site->op->operands.count; i++)
    tie_to_channel(site, wh_site_operand(site, i), channel);
  for (size_t i = 0; i < site->op->results.count; i++)
    tie_to_channel(site, wh_site_result(site, i), channel);
}

// The channels stay, so that the groups still divide them.
static void group_rule(wh_site_t *site) {
  wh_dims_t input = wh_site_operand(site, 0);
  wh_dims_equal(site, input, wh_site_result(site, 0));
  wh_dim_keep_axis(site, wh_dim_at(site, input, BATCH_AXIS));
  wh_dim_freeze(site, wh_dim_at(site, input, CHANNEL_AXIS));
}

// Its operands also spell the batch, the channels and the product of the other sizes.
static void native_group_rule(wh_site_t *site) {
  wh_dims_t input = wh_site_operand(site, 0);
  wh_dims_t batch = {wh_dim_at(site, input, BATCH_AXIS), 1};
  wh_dims_keep_axes(site, batch);
  wh_site_spell_sizes(site, "#3", batch);
  for (size_t i = 0; i < site->op->results.count; i++)
    wh_dim_equal(site, batch.first, wh_dim_at(site, wh_site_result(site, i), BATCH_AXIS));
}

// clang-format off
static const wh_op_argument_t onnx_batch_normalization_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_OTHER_DATA, WH_KIND_TENSOR},
    {"#2", WH_ROLE_OTHER_DATA, WH_KIND_TENSOR}, {"#3", WH_ROLE_OTHER_DATA, WH_KIND_TENSOR},
    {"#4", WH_ROLE_OTHER_DATA, WH_KIND_TENSOR},
    {"epsilon", WH_ROLE_EPSILON, WH_KIND_FLOAT, .is_optional = true},
    {"momentum", WH_ROLE_COEFFICIENT, WH_KIND_FLOAT, .is_optional = true},
    {"training_mode", WH_ROLE_IS_TRAINING, WH_KIND_BOOL, .is_optional = true}, {0}};
static const wh_op_argument_t onnx_group_normalization_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"#2", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"epsilon", WH_ROLE_EPSILON, WH_KIND_FLOAT, .is_optional = true},
    {"num_groups", WH_ROLE_GROUPS, WH_KIND_INT},
    {"stash_type", WH_ROLE_ELEMENT_TYPE, WH_KIND_TYPE, .is_optional = true}, {0}};
static const wh_op_argument_t onnx_instance_normalization_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"#2", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"epsilon", WH_ROLE_EPSILON, WH_KIND_FLOAT, .is_optional = true}, {0}};
static const wh_op_argument_t onnx_lrn_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"alpha", WH_ROLE_COEFFICIENT, WH_KIND_FLOAT, .is_optional = true},
    {"beta", WH_ROLE_COEFFICIENT, WH_KIND_FLOAT, .is_optional = true},
    {"bias", WH_ROLE_COEFFICIENT, WH_KIND_FLOAT, .is_optional = true},
    {"size", WH_ROLE_WINDOW, WH_KIND_INT}, {0}};
static const wh_op_argument_t stablehlo_batch_norm_grad_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"#2", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#3", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"#4", WH_ROLE_DATA, WH_KIND_TENSOR}, {"epsilon", WH_ROLE_EPSILON, WH_KIND_FLOAT},
    {"feature_index", WH_ROLE_AXES, WH_KIND_INT}, {0}};
static const wh_op_argument_t stablehlo_batch_norm_training_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"#2", WH_ROLE_DATA, WH_KIND_TENSOR}, {"epsilon", WH_ROLE_EPSILON, WH_KIND_FLOAT},
    {"feature_index", WH_ROLE_AXES, WH_KIND_INT}, {0}};
static const wh_op_argument_t aten_internal_native_batch_norm_legit_no_training_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_DATA, WH_KIND_TENSOR, .is_optional = true},
    {"#2", WH_ROLE_BIAS, WH_KIND_TENSOR, .is_optional = true}, {"#3", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"#4", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#5", WH_ROLE_COEFFICIENT, WH_KIND_FLOAT},
    {"#6", WH_ROLE_EPSILON, WH_KIND_FLOAT}, {0}};
static const wh_op_argument_t aten_group_norm_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_GROUPS, WH_KIND_INT},
    {"#2", WH_ROLE_DATA, WH_KIND_TENSOR, .is_optional = true},
    {"#3", WH_ROLE_BIAS, WH_KIND_TENSOR, .is_optional = true},
    {"#4", WH_ROLE_EPSILON, WH_KIND_FLOAT}, {"#5", WH_ROLE_OPTION, WH_KIND_BOOL}, {0}};

const wh_op_row_t wh_channel_norm_ops[] = {
    {"onnx.BatchNormalization", .kernel = onnx_batch_norm, .error_model = WH_COMPOSITE,
     .shape_rule = channel_rule, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS,
     .arguments = onnx_batch_normalization_arguments},
    {"onnx.GroupNormalization", .kernel = onnx_group_norm, .error_model = WH_COMPOSITE,
     .shape_rule = group_rule, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS,
     .arguments = onnx_group_normalization_arguments},
    {"onnx.InstanceNormalization", .kernel = onnx_instance_norm, .error_model = WH_COMPOSITE,
     .shape_rule = channel_rule, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS,
     .arguments = onnx_instance_normalization_arguments},
    {"onnx.LRN", .kernel = local_response_norm, .error_model = WH_COMPOSITE,
     .shape_rule = channel_rule, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS,
     .arguments = onnx_lrn_arguments},
    {"stablehlo.batch_norm_grad", .kernel = batch_norm_gradient, .error_model = WH_COMPOSITE,
     .shape_rule = channel_rule, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS,
     .arguments = stablehlo_batch_norm_grad_arguments},
    {"stablehlo.batch_norm_inference", .kernel = inference, .error_model = WH_COMPOSITE,
     .shape_rule = channel_rule, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS,
     .arguments = stablehlo_batch_norm_grad_arguments},
    {"stablehlo.batch_norm_training", .kernel = training, .error_model = WH_COMPOSITE,
     .shape_rule = channel_rule, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS,
     .arguments = stablehlo_batch_norm_training_arguments},
    {"torch.aten._native_batch_norm_legit_no_training", .kernel = torch_inference,
     .error_model = WH_COMPOSITE, .shape_rule = channel_rule, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_FLOATS,
     .arguments = aten_internal_native_batch_norm_legit_no_training_arguments},
    {"torch.aten.batch_norm", .kernel = torch_batch_norm, .error_model = WH_COMPOSITE,
     .shape_rule = channel_rule, .retyping = WH_TYPES_FLOATS},
    {"torch.aten.group_norm", .kernel = group_norm, .error_model = WH_COMPOSITE,
     .shape_rule = group_rule, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS,
     .arguments = aten_group_norm_arguments},
    {"torch.aten.instance_norm", .kernel = torch_instance_norm, .error_model = WH_COMPOSITE,
     .shape_rule = channel_rule, .retyping = WH_TYPES_FLOATS},
    {"torch.aten.native_batch_norm", .kernel = torch_batch_norm, .error_model = WH_COMPOSITE,
     .shape_rule = channel_rule, .retyping = WH_TYPES_FLOATS},
    {"torch.aten.native_group_norm", .kernel = native_group_norm, .error_model = WH_COMPOSITE,
     .shape_rule = native_group_rule, .retyping = WH_TYPES_FLOATS},
    {0},
};
// clang-format on

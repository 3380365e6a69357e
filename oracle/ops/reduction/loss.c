// oracle/ops/reduction/loss.c: losses, of classes and of each element.
#include "oracle/ops/common/allowances.h"
#include "oracle/ops/common/argument_lists.h"
#include "oracle/ops/common/choices.h"
#include "oracle/ops/common/tensors.h"
#include "oracle/ops/reduction/softmax.h"
#include "oracle/ops/reduction/statistics.h"
#include "oracle/shapes/site.h"

// In PyTorch's order.
typedef enum { KEEP_EACH, TAKE_MEAN, TAKE_SUM } summary_t;

// ONNX spells it, and PyTorch numbers it.
static summary_t read_summary(wh_call_t *call) {
  static const summary_t onnx[] = {TAKE_MEAN, KEEP_EACH, TAKE_SUM};
  if (wh_is_onnx(call)) return onnx[wh_choice_from(call, "reduction", WH_LOSS_REDUCTIONS)];
  int64_t code = wh_int_from(call, wh_place(call, WH_ROLE_REDUCTION), TAKE_MEAN);
  if (code < KEEP_EACH || code > TAKE_SUM) wh_unsupported(call, "reduction %lld", (long long)code);
  return (summary_t)code;
}

static wh_tensor_t *total(wh_call_t *call, wh_tensor_t *x) {
  return wh_reshape(call, wh_sum(call, x, WH_AXES(0, x->shape.rank)), WH_SCALAR);
}

// A mean divides by the total of `weights`, or by the count if that is NULL.
static void give_summary(wh_call_t *call, wh_tensor_t *losses, wh_tensor_t *weights) {
  summary_t summary = read_summary(call);
  losses = wh_stored(call, losses, 8);
  wh_tensor_t *result = summary == KEEP_EACH ? losses : total(call, losses);
  if (summary == TAKE_MEAN) {
    wh_tensor_t *count =
        weights ? total(call, weights) : wh_number(call, result, (double)losses->count);
    result = wh_loosen(call, wh_div(call, result, count), 1);
  }
  wh_give(call, result);
}

// Losses of classes. The operands are the scores, the targets and perhaps a weight for each class.

static size_t class_axis(wh_call_t *call, const wh_tensor_t *scores) {
  WH_REQUIRE(call, scores->shape.rank > 0, "has no classes");
  return scores->shape.rank > 1 ? 1 : 0;
}

// Shaped to broadcast to the scores.
static wh_tensor_t *class_weights(wh_call_t *call, const wh_tensor_t *scores) {
  size_t axis = class_axis(call, scores);
  wh_shape_t classes = WH_SHAPE(scores->shape.dims[axis]);
  wh_tensor_t *weights = wh_operand_optional(call, 2);
  weights = weights ? wh_reshape(call, wh_widen(call, weights), classes)
                    : wh_broadcast(call, wh_number(call, scores, 1), classes);
  return wh_unsqueeze(call, weights, WH_AXES(0, scores->shape.rank) & ~WH_AXIS(axis));
}

// The element of `x` at each sample's class, where `targets` has a class axis of size one.
static wh_tensor_t *at_targets(wh_call_t *call, wh_tensor_t *x, wh_tensor_t *targets) {
  wh_tensors_t indices = wh_iotas(call, x->shape);
  indices.items[class_axis(call, x)] = targets;
  return wh_take(call, x, wh_positions(call, x->shape, indices), NULL);
}

static wh_tensor_t *unless_ignored(wh_call_t *call, wh_tensor_t *x, wh_tensor_t *targets) {
  const char *place = wh_is_onnx(call) ? "ignore_index" : "#4";
  if (wh_has(call, place)) {
    wh_tensor_t *is_ignored =
        wh_equal(call, targets, wh_integer(call, wh_int_from(call, place, 0)));
    x = wh_select(call, is_ignored, wh_number(call, x, 0), x);
  }
  return wh_squeeze(call, x, WH_AXIS(class_axis(call, x)));
}

// `smoothing` of each target is spread over all classes. Returns the weight of each sample.
static wh_tensor_t *give_likelihood_loss(wh_call_t *call, wh_tensor_t *logs, double smoothing) {
  size_t axis = class_axis(call, logs);
  wh_shape_t samples = logs->shape;
  samples.dims[axis] = 1;
  wh_tensor_t *targets = wh_reshape(call, wh_promote(call, wh_operand(call, 1), WH_I64), samples);
  wh_tensor_t *weights = class_weights(call, logs);
  wh_tensor_t *chosen_weights = at_targets(call, weights, targets);
  wh_tensor_t *losses = wh_mul(call, at_targets(call, logs, targets), chosen_weights);
  if (smoothing != 0) {
    wh_tensor_t *spread = wh_mean(call, wh_mul(call, logs, weights), WH_AXIS(axis));
    losses = wh_add(call, wh_scale(call, losses, 1 - smoothing), wh_scale(call, spread, smoothing));
  }
  chosen_weights = unless_ignored(call, chosen_weights, targets);
  give_summary(call, unless_ignored(call, wh_unary(call, neg, losses), targets), chosen_weights);
  return chosen_weights;
}

// PyTorch also gives the total weight, but leaves it zero for a batch that it does not sum.
static void likelihood_loss(wh_call_t *call) {
  wh_tensor_t *weights = give_likelihood_loss(call, wh_working_operand(call), 0);
  bool is_skipped = read_summary(call) == KEEP_EACH && weights->shape.rank > 0;
  wh_give(call, is_skipped ? wh_number(call, weights, 0) : total(call, weights));
}

static wh_tensor_t *log_probabilities(wh_call_t *call) {
  wh_tensor_t *scores = wh_working_operand(call);
  return wh_log_softmax(call, scores, WH_AXIS(class_axis(call, scores)));
}

static void onnx_cross_entropy(wh_call_t *call) {
  wh_tensor_t *logs = log_probabilities(call);
  give_likelihood_loss(call, logs, 0);
  wh_give(call, logs);
}

// The targets are classes, or a probability for each class.
static void torch_cross_entropy(wh_call_t *call) {
  wh_tensor_t *logs = log_probabilities(call);
  wh_tensor_t *targets = wh_widen(call, wh_operand(call, 1));
  double smoothing = wh_real_from(call, "#5", 0);
  if (targets->element->kind == WH_INTEGER) {
    give_likelihood_loss(call, logs, smoothing);
    return;
  }
  size_t axis = class_axis(call, logs);
  wh_tensor_t *share = wh_number(call, targets, smoothing / (double)logs->shape.dims[axis]);
  targets = wh_add(call, wh_scale(call, targets, 1 - smoothing), share);
  wh_tensor_t *terms = wh_mul(call, wh_mul(call, logs, targets), class_weights(call, logs));
  wh_tensor_t *losses = wh_unary(call, neg, wh_sum(call, terms, WH_AXIS(axis)));
  give_summary(call, wh_squeeze(call, losses, WH_AXIS(axis)), NULL);
}

// Losses of each element. The operands are the input and the target.

static wh_tensor_t *target_like(wh_call_t *call, const wh_tensor_t *x) {
  return wh_promote(call, wh_operand(call, 1), x->element);
}

static wh_tensor_t *one_minus(wh_call_t *call, wh_tensor_t *x) {
  return wh_sub(call, wh_number(call, x, 1), x);
}

static void squared_error(wh_call_t *call) {
  wh_tensor_t *x = wh_working_operand(call);
  wh_tensor_t *error = wh_sub(call, x, target_like(call, x));
  give_summary(call, wh_mul(call, error, error), NULL);
}

static void absolute_error(wh_call_t *call) {
  wh_tensor_t *x = wh_widen(call, wh_operand(call, 0));
  wh_tensor_t *target = wh_widen(call, wh_operand(call, 1));
  const wh_element_t *element = (x->element->kind >= target->element->kind ? x : target)->element;
  wh_tensor_t *error =
      wh_sub(call, wh_promote(call, x, element), wh_promote(call, target, element));
  give_summary(call, wh_unary(call, abs, error), NULL);
}

// PyTorch keeps each logarithm above -100.
static wh_tensor_t *surprise(wh_call_t *call, wh_tensor_t *probability) {
  wh_tensor_t *least = wh_number(call, probability, -100);
  return wh_unary(call, neg, wh_max(call, wh_unary(call, log, probability), least));
}

static void binary_cross_entropy(wh_call_t *call) {
  wh_tensor_t *x = wh_working_operand(call);
  wh_tensor_t *target = target_like(call, x);
  wh_tensor_t *losses =
      wh_add(call, wh_mul(call, target, surprise(call, x)),
             wh_mul(call, one_minus(call, target), surprise(call, one_minus(call, x))));
  give_summary(call, wh_mul_optional(call, losses, wh_operand_optional(call, 2)), NULL);
}

// (1 - target) * x + (1 + (positive_weight - 1) * target) * log(1 + exp(-x)).
static void binary_cross_entropy_with_logits(wh_call_t *call) {
  wh_tensor_t *x = wh_working_operand(call);
  wh_tensor_t *target = target_like(call, x);
  wh_tensor_t *tail = wh_unary(call, exp, wh_unary(call, neg, wh_unary(call, abs, x)));
  wh_tensor_t *softplus =
      wh_sub(call, wh_unary(call, log, wh_add(call, wh_number(call, x, 1), tail)),
             wh_min(call, x, wh_number(call, x, 0)));
  wh_tensor_t *positive = wh_operand_optional(call, 3);
  if (positive) {
    wh_tensor_t *lack = wh_mul(call, one_minus(call, wh_widen(call, positive)), target);
    softplus = wh_mul(call, softplus, one_minus(call, lack));
  }
  wh_tensor_t *losses = wh_add(call, wh_mul(call, one_minus(call, target), x), softplus);
  give_summary(call, wh_mul_optional(call, losses, wh_operand_optional(call, 2)), NULL);
}

static void kl_divergence(wh_call_t *call) {
  wh_tensor_t *x = wh_working_operand(call);
  wh_tensor_t *target = target_like(call, x);
  wh_tensor_t *logs = target;
  if (wh_int_from(call, "#3", 0)) {
    target = wh_unary(call, exp, logs);
  } else {
    wh_tensor_t *is_zero = wh_equal(call, target, wh_number(call, x, 0));
    logs = wh_select(call, is_zero, target, wh_unary(call, log, target));
  }
  give_summary(call, wh_sub(call, wh_mul(call, target, logs), wh_mul(call, target, x)), NULL);
}

// Stirling's approximation of log(n!), or zero for n up to one.
static wh_tensor_t *log_factorial(wh_call_t *call, wh_tensor_t *n) {
  wh_tensor_t *leading = wh_sub(call, wh_mul(call, n, wh_unary(call, log, n)), n);
  wh_tensor_t *root = wh_scale(call, wh_unary(call, log, wh_scale(call, n, 2 * M_PI)), 0.5);
  return wh_select(call, wh_at_most(call, n, wh_number(call, n, 1)), wh_number(call, n, 0),
                   wh_add(call, leading, root));
}

static void poisson_loss(wh_call_t *call) {
  wh_tensor_t *x = wh_working_operand(call);
  wh_tensor_t *target = target_like(call, x);
  bool is_log = wh_int_from(call, "#2", 0);
  wh_tensor_t *epsilon = wh_number(call, x, wh_real_from(call, "#4", 0));
  wh_tensor_t *rate = is_log ? wh_unary(call, exp, x) : x;
  wh_tensor_t *log_rate = is_log ? x : wh_unary(call, log, wh_add(call, x, epsilon));
  wh_tensor_t *product = wh_mul(call, target, log_rate);
  wh_tensor_t *given[] = {wh_operand(call, 0), wh_operand(call, 1)};
  // PyTorch multiplies integers as they are, so the product can wrap.
  if (is_log && given[0]->element->kind < WH_REAL && given[0]->element == given[1]->element)
    product = wh_promote(call, wh_mul(call, given[1], given[0]), x->element);
  wh_tensor_t *losses = wh_sub(call, rate, product);
  if (wh_int_from(call, "#3", 0)) losses = wh_add(call, losses, log_factorial(call, target));
  give_summary(call, losses, NULL);
}

static wh_tensor_t *row_products(wh_call_t *call, wh_tensor_t *a, wh_tensor_t *b) {
  wh_tensor_t *products = wh_mul(call, a, b);
  WH_REQUIRE(call, products->shape.rank > 0, "needs vectors");
  wh_axes_t last = WH_AXIS(products->shape.rank - 1);
  return wh_squeeze(call, wh_sum(call, products, last), last);
}

// 1 - cosine where the label is 1, and what the cosine exceeds the margin by where it is -1.
static void cosine_embedding_loss(wh_call_t *call) {
  wh_tensor_t *a = wh_working_operand(call);
  wh_tensor_t *b = target_like(call, a);
  wh_tensor_t *labels = wh_promote(call, wh_operand(call, 2), a->element);
  wh_tensor_t *epsilon = wh_number(call, a, 1e-12);
  wh_tensor_t *squares = wh_mul(call, wh_add(call, row_products(call, a, a), epsilon),
                                wh_add(call, row_products(call, b, b), epsilon));
  wh_tensor_t *cosine = wh_div(call, row_products(call, a, b), wh_unary(call, sqrt, squares));
  wh_tensor_t *zero = wh_number(call, a, 0);
  wh_tensor_t *excess = wh_sub(call, cosine, wh_number(call, a, wh_real_from(call, "#3", 0)));
  wh_tensor_t *apart = wh_select(call, wh_equal(call, labels, wh_number(call, a, -1)),
                                 wh_max(call, excess, zero), zero);
  wh_tensor_t *is_alike = wh_equal(call, labels, wh_number(call, a, 1));
  give_summary(call, wh_select(call, is_alike, one_minus(call, cosine), apart), NULL);
}

// The classes stay, since the targets name them.
static void class_rule(wh_site_t *site) {
  wh_dims_t scores = wh_site_operand(site, 0);
  wh_dims_t targets = wh_site_operand(site, 1);
  if (!wh_site_require(site, scores.rank == targets.rank + 1)) return;
  wh_dims_keep_axes(site, scores);
  for (size_t i = 0; i < targets.rank; i++)
    wh_dim_equal(site, targets.first + i, scores.first + (i ? i + 1 : 0));
  wh_dim_freeze(site, wh_dim_at(site, scores, targets.rank ? 1 : 0));
  if (wh_site_result(site, 0).rank) wh_dims_equal(site, targets, wh_site_result(site, 0));
  if (wh_site_result(site, 1).rank) wh_dims_equal(site, scores, wh_site_result(site, 1));
}

static void element_rule(wh_site_t *site) {
  wh_dims_t losses = wh_site_result(site, 0);
  if (losses.rank == 0) losses = wh_site_operand(site, 0);
  for (size_t i = 0; i < site->op->operands.count; i++)
    wh_dims_broadcast(site, wh_site_operand(site, i), losses);
}

// clang-format off
static const wh_op_argument_t onnx_negative_log_likelihood_loss_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_INDICES, WH_KIND_TENSOR},
    {"#2", WH_ROLE_DATA, WH_KIND_TENSOR, .is_optional = true},
    {"ignore_index", WH_ROLE_OFFSETS, WH_KIND_INT, .is_optional = true},
    {"reduction", WH_ROLE_OPTION, WH_KIND_STRING, .is_optional = true,
     .choices = WH_LOSS_REDUCTIONS}, {0}};
static const wh_op_argument_t aten_binary_cross_entropy_with_logits_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"#2", WH_ROLE_DATA, WH_KIND_TENSOR, .is_optional = true},
    {"#3", WH_ROLE_DATA, WH_KIND_TENSOR, .is_optional = true},
    {"#4", WH_ROLE_REDUCTION, WH_KIND_INT}, {0}};
static const wh_op_argument_t aten_kl_div_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"#2", WH_ROLE_REDUCTION, WH_KIND_INT}, {"#3", WH_ROLE_OPTION, WH_KIND_BOOL}, {0}};
static const wh_op_argument_t aten_l1_loss_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"#2", WH_ROLE_REDUCTION, WH_KIND_INT}, {0}};
static const wh_op_argument_t aten_poisson_nll_loss_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"#2", WH_ROLE_OPTION, WH_KIND_BOOL}, {"#3", WH_ROLE_OPTION, WH_KIND_BOOL},
    {"#4", WH_ROLE_EPSILON, WH_KIND_FLOAT}, {"#5", WH_ROLE_REDUCTION, WH_KIND_INT}, {0}};

const wh_op_row_t wh_loss_ops[] = {
    {"onnx.NegativeLogLikelihoodLoss", .kernel = likelihood_loss, .error_model = WH_COMPOSITE,
     .shape_rule = class_rule, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS,
     .arguments = onnx_negative_log_likelihood_loss_arguments},
    {"onnx.SoftmaxCrossEntropyLoss", .kernel = onnx_cross_entropy, .error_model = WH_COMPOSITE,
     .shape_rule = class_rule, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS,
     .arguments = onnx_negative_log_likelihood_loss_arguments},
    {"torch.aten.binary_cross_entropy", .kernel = binary_cross_entropy, .error_model = WH_COMPOSITE,
     .shape_rule = element_rule, .retyping = WH_TYPES_FLOATS,
     .arguments = WH_ARGUMENTS({"#3", WH_ROLE_REDUCTION})},
    {"torch.aten.binary_cross_entropy_with_logits", .kernel = binary_cross_entropy_with_logits,
     .error_model = WH_COMPOSITE, .shape_rule = element_rule, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_FLOATS, .arguments = aten_binary_cross_entropy_with_logits_arguments},
    {"torch.aten.cosine_embedding_loss", .kernel = cosine_embedding_loss,
     .error_model = WH_COMPOSITE, WH_LETTERS("nd,nd,n->?n|d,d"), .retyping = WH_TYPES_FLOATS,
     .arguments = WH_ARGUMENTS({"#4", WH_ROLE_REDUCTION})},
    {"torch.aten.cross_entropy_loss", .kernel = torch_cross_entropy, .error_model = WH_COMPOSITE,
     .shape_rule = class_rule, .retyping = WH_TYPES_FLOATS,
     .arguments = WH_ARGUMENTS({"#3", WH_ROLE_REDUCTION})},
    {"torch.aten.kl_div", .kernel = kl_divergence, .error_model = WH_COMPOSITE,
     .shape_rule = element_rule, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS,
     .arguments = aten_kl_div_arguments},
    {"torch.aten.l1_loss", .kernel = absolute_error, .error_model = WH_COMPOSITE,
     .shape_rule = element_rule, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_FLOATS | WH_OF_COMPLEX, .arguments = aten_l1_loss_arguments},
    {"torch.aten.mse_loss", .kernel = squared_error, .error_model = WH_COMPOSITE,
     .shape_rule = element_rule, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS,
     .arguments = aten_l1_loss_arguments},
    {"torch.aten.nll_loss2d_forward", .kernel = likelihood_loss, .error_model = WH_COMPOSITE,
     .shape_rule = class_rule, .retyping = WH_TYPES_FLOATS,
     .arguments = WH_ARGUMENTS({"#3", WH_ROLE_REDUCTION})},
    {"torch.aten.nll_loss_forward", .kernel = likelihood_loss, .error_model = WH_COMPOSITE,
     .shape_rule = class_rule, .retyping = WH_TYPES_FLOATS,
     .arguments = WH_ARGUMENTS({"#3", WH_ROLE_REDUCTION})},
    {"torch.aten.poisson_nll_loss", .kernel = poisson_loss, .error_model = WH_COMPOSITE,
     .shape_rule = element_rule, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_REALS | WH_OF_COMPLEX, .arguments = aten_poisson_nll_loss_arguments},
    {0},
};
// clang-format on

// oracle/ops/elementwise/activation.c: the activation functions of neural networks.
#include "oracle/ops/elementwise/activation.h"

#include <strings.h>

#include "oracle/ops/common/argument_lists.h"
#include "oracle/ops/common/choices.h"
#include "oracle/ops/common/tensors.h"
#include "oracle/ops/elementwise/family.h"

static double rectify(double x) {
  return x < 0 ? 0 : x;
}
static int64_t int_rectify(wh_int_args_t *args) {
  return args->a < 0 && !args->element->is_unsigned ? 0 : args->a;
}
static double gelu(double x) {
  return x / 2 * erfc(-x * M_SQRT1_2);
}
// (1 + tanh(u)) / 2 is the sigmoid of 2u, which does not cancel.
static double gelu_tanh(double x) {
  return x / (1 + exp(-M_SQRT2 * M_2_SQRTPI * (x + 0.044715 * x * x * x)));
}
static double silu(double x) {
  return x / (1 + exp(-x));
}
static double softplus(double x) {
  return rectify(x) + log1p(exp(-fabs(x)));
}
static double log_sigmoid(double x) {
  return -softplus(-x);
}
static double mish(double x) {
  return x * tanh(softplus(x));
}
static double softsign(double x) {
  return x / (1 + fabs(x));
}

// Where implementations add one to a small term and then multiply by x, the error is in ulps of x.
static const wh_function_t fn_relu = {.real = rectify, .ints = int_rectify};
static const wh_function_t fn_gelu = {{.ulps = 4, .per_argument = 12}, gelu};
static const wh_function_t fn_gelu_tanh = {{.ulps = 4, .per_argument = 12}, gelu_tanh};
static const wh_function_t fn_silu = {{WH_LIKE_EXP, .per_argument = 0.1}, silu};
static const wh_function_t fn_softplus = {{.ulps = 8, .absolute = 8}, softplus};
static const wh_function_t fn_log_sigmoid = {{.ulps = 8, .absolute = 8}, log_sigmoid};
static const wh_function_t fn_mish = {{.ulps = 16, .per_argument = 16}, mish};
static const wh_function_t fn_softsign = {{.ulps = 5}, softsign};

// The arguments of a formula, in one type.
typedef struct {
  wh_tensor_t *x;
  wh_tensor_t *alpha;
  wh_tensor_t *beta;
} terms_t;

static wh_tensor_t *zero_like(wh_call_t *call, const wh_tensor_t *x) {
  return wh_number(call, x, 0);
}

static wh_tensor_t *affine(wh_call_t *call, terms_t t) {
  return wh_add(call, wh_mul(call, t.alpha, t.x), t.beta);
}

static wh_tensor_t *scaled_tanh(wh_call_t *call, terms_t t) {
  return wh_mul(call, t.alpha, wh_unary(call, tanh, wh_mul(call, t.beta, t.x)));
}

static wh_tensor_t *leaky(wh_call_t *call, terms_t t) {
  return wh_select(call, wh_less(call, t.x, zero_like(call, t.x)), wh_mul(call, t.alpha, t.x), t.x);
}

// x above zero, and alpha * (exp(inner) - 1) elsewhere.
static wh_tensor_t *exponential_below_zero(wh_call_t *call, terms_t t, wh_tensor_t *inner) {
  return wh_select(call, wh_less(call, zero_like(call, t.x), t.x), t.x,
                   wh_mul(call, t.alpha, wh_unary(call, expm1, inner)));
}

static wh_tensor_t *elu(wh_call_t *call, terms_t t) {
  return exponential_below_zero(call, t, t.x);
}

static wh_tensor_t *selu(wh_call_t *call, terms_t t) {
  return wh_allow_short_constants(call, wh_mul(call, t.beta, elu(call, t)));
}

static wh_tensor_t *celu(wh_call_t *call, terms_t t) {
  return exponential_below_zero(call, t, wh_div(call, t.x, t.alpha));
}

static wh_tensor_t *hard_sigmoid(wh_call_t *call, terms_t t) {
  // Others write (x + 3) / 6, which rounds elsewhere.
  wh_tensor_t *line = wh_allow(call, affine(call, t), 4, t.beta);
  return wh_clamp(call, line, zero_like(call, t.x), wh_number(call, t.x, 1));
}

static wh_tensor_t *hard_swish(wh_call_t *call, terms_t t) {
  wh_tensor_t *result = wh_mul(call, t.x, hard_sigmoid(call, t));
  return wh_allow(call, result, 4, result);
}

static wh_tensor_t *swish(wh_call_t *call, terms_t t) {
  return wh_mul(call, t.x, wh_unary(call, sigmoid, wh_mul(call, t.alpha, t.x)));
}

static wh_tensor_t *between(wh_call_t *call, terms_t t) {
  return wh_clamp(call, t.x, t.alpha, t.beta);
}

static wh_tensor_t *thresholded(wh_call_t *call, terms_t t) {
  return wh_select(call, wh_less(call, t.alpha, t.x), t.x, zero_like(call, t.x));
}

// Unlike that, PyTorch's keeps NaN.
static wh_tensor_t *threshold(wh_call_t *call, terms_t t) {
  return wh_select(call, wh_at_most(call, t.x, t.alpha), t.beta, t.x);
}

// Zero within alpha of zero, and elsewhere beta closer to it.
static wh_tensor_t *shrink(wh_call_t *call, terms_t t) {
  wh_tensor_t *high =
      wh_select(call, wh_less(call, t.alpha, t.x), wh_sub(call, t.x, t.beta), zero_like(call, t.x));
  wh_tensor_t *is_low = wh_less(call, t.x, wh_unary(call, neg, t.alpha));
  return wh_select(call, is_low, wh_add(call, t.x, t.beta), high);
}

static wh_tensor_t *torch_shrink(wh_call_t *call, terms_t t) {
  return wh_select(call, wh_unary(call, is_nan, t.x), t.x, shrink(call, t));
}

// Linear where alpha * x passes beta.
static wh_tensor_t *torch_softplus(wh_call_t *call, terms_t t) {
  wh_tensor_t *scaled = wh_mul(call, t.alpha, t.x);
  wh_tensor_t *curve = wh_div(call, wh_apply(call, &fn_softplus, scaled, NULL), t.alpha);
  return wh_select(call, wh_less(call, t.beta, scaled), t.x, curve);
}

typedef struct {
  const char *place;  // NULL if the op has no say.
  double absent;
} parameter_t;

typedef struct wh_activation {
  wh_tensor_t *(*formula)(wh_call_t *call, terms_t terms);
  parameter_t alpha;
  parameter_t beta;
} activation_t;

static const activation_t onnx_affine = {affine, {"alpha", 1}, {"beta", 0}};
static const activation_t onnx_elu = {elu, {"alpha", 1}};
static const activation_t onnx_hard_sigmoid = {hard_sigmoid, {"alpha", 0.2F}, {"beta", 0.5}};
static const activation_t onnx_leaky = {leaky, {"alpha", 0.01F}};
static const activation_t onnx_scaled_tanh = {scaled_tanh, {"alpha", 1}, {"beta", 1}};
static const activation_t onnx_thresholded = {thresholded, {"alpha", 1}};

static wh_tensor_t *parameter_of(wh_call_t *call, parameter_t parameter, const wh_tensor_t *x) {
  return parameter.place ? wh_coefficient(call, parameter.place, x, parameter.absent)
                         : wh_number(call, x, parameter.absent);
}

static wh_tensor_t *activated(wh_call_t *call, wh_tensor_t *x) {
  const activation_t *activation = call->row->variant.activation;
  return activation->formula(call, (terms_t){x, parameter_of(call, activation->alpha, x),
                                             parameter_of(call, activation->beta, x)});
}

static void activate(wh_call_t *call) {
  wh_give_checked(call, activated(call, wh_argument(call, 0)));
}

// Its parameters are floats even if the tensor is of integers.
static void activate_as_float(wh_call_t *call) {
  wh_tensor_t *x = wh_argument(call, 0);
  wh_give(call, activated(call, x->element->kind == WH_INTEGER ? wh_cast(call, x, &wh_f64) : x));
}

// The activations that ONNX names in attributes.
typedef struct {
  const char *name;
  const wh_function_t *function;
  const activation_t *activation;
} named_t;

static const named_t *find_named(wh_call_t *call, const char *name) {
  static const named_t all[] = {
      {"Relu", &fn_relu},
      {"Tanh", &wh_fn_tanh},
      {"Sigmoid", &wh_fn_sigmoid},
      {"Softsign", &fn_softsign},
      {"Softplus", &fn_softplus},
      {"Affine", NULL, &onnx_affine},
      {"Elu", NULL, &onnx_elu},
      {"HardSigmoid", NULL, &onnx_hard_sigmoid},
      {"LeakyRelu", NULL, &onnx_leaky},
      {"ScaledTanh", NULL, &onnx_scaled_tanh},
      {"ThresholdedRelu", NULL, &onnx_thresholded},
  };
  for (size_t i = 0; i < WH_COUNT_OF(all); i++) {
    if (strcasecmp(all[i].name, name) == 0) return &all[i];
  }
  wh_unsupported(call, "activation '%s'", name);
}

wh_tensor_t *wh_activate(wh_call_t *call, const char *name, wh_tensor_t *x, double alpha,
                         double beta) {
  const named_t *named = find_named(call, name);
  if (named->function) return wh_apply(call, named->function, x, NULL);
  if (isnan(alpha)) alpha = named->activation->alpha.absent;
  if (isnan(beta)) beta = named->activation->beta.absent;
  return named->activation->formula(
      call, (terms_t){x, wh_number(call, x, alpha), wh_number(call, x, beta)});
}

size_t wh_activation_count_parameters(wh_call_t *call, const char *name) {
  const activation_t *activation = find_named(call, name)->activation;
  return !activation ? 0 : activation->beta.place ? 2 : 1;
}

static wh_tensor_t *gelu_of_first(wh_call_t *call, const char *approximation) {
  bool is_approximate = wh_choice_from(call, approximation, WH_GELU_FORMS);
  return wh_apply(call, is_approximate ? &fn_gelu_tanh : &fn_gelu, wh_argument(call, 0), NULL);
}

static void gelu_by_name(wh_call_t *call) {
  wh_give(call, gelu_of_first(call, "approximate|#1"));
}

static void gelu_gated(wh_call_t *call) {
  wh_give(call, wh_mul(call, gelu_of_first(call, "approximate"), wh_operand(call, 1)));
}

static void gated(wh_call_t *call) {
  wh_give(call, wh_mul(call, activated(call, wh_operand(call, 0)), wh_operand(call, 1)));
}

static void activate_with_bias(wh_call_t *call) {
  wh_tensor_t *x = wh_operand(call, 0), *bias = wh_operand_optional(call, 1);
  wh_give(call, wh_apply(call, call->row->function, bias ? wh_add(call, x, bias) : x, NULL));
}

static void torch_elu(wh_call_t *call) {
  wh_tensor_t *x = wh_argument(call, 0);
  terms_t terms = {x, wh_coefficient(call, "#1", x, 1), wh_coefficient(call, "#2", x, 1)};
  wh_tensor_t *inner = wh_mul(call, x, wh_coefficient(call, "#3", x, 1));
  wh_give(call, wh_mul(call, terms.beta, exponential_below_zero(call, terms, inner)));
}

// A vector of weights lies along the second axis.
static void torch_prelu(wh_call_t *call) {
  wh_pair_t pair = wh_pair_promoted(call);
  wh_tensor_t *slope = wh_per_axis(call, pair.b, pair.a->shape.rank, 1);
  wh_give(call, leaky(call, (terms_t){pair.a, slope}));
}

// Outside training, the slope is the middle of the range that it would be drawn from.
static void randomized_leaky(wh_call_t *call) {
  if (wh_int_from(call, wh_place(call, WH_ROLE_IS_TRAINING), 0))
    wh_unsupported(call, "random slopes");
  double slope = (wh_real_from(call, wh_place(call, WH_ROLE_LEAST), 0) +
                  wh_real_from(call, wh_place(call, WH_ROLE_GREATEST), 0)) /
                 2;
  wh_tensor_t *x = wh_argument(call, 0),
              *result = leaky(call, (terms_t){x, wh_number(call, x, slope)});
  wh_give(call, wh_allow(call, result, 1, result));
  // One overload also gives the noise, which only training changes.
  wh_give(call, wh_operand(call, 1));
}

// The second result is scratch space, whose shape depends on the device.
static void log_sigmoid_forward(wh_call_t *call) {
  wh_tensor_t *x = wh_argument(call, 0);
  wh_give(call, wh_apply(call, &fn_log_sigmoid, x, NULL));
  wh_shape_t scratch = wh_shape_fits(x->shape, wh_result_shape(call, 1)) ? x->shape : WH_SHAPE(0);
  wh_tensor_t *buffer = wh_unary(call, exp, wh_unary(call, neg, wh_unary(call, abs, x)));
  wh_give(call,
          wh_shape_equal(scratch, x->shape) ? buffer : wh_tensor_new(call, x->element, scratch));
}

static void gated_linear_unit(wh_call_t *call) {
  wh_tensor_t *x = wh_argument(call, 0);
  size_t axis = wh_axis_from(call, "#1", x->shape.rank, -1);
  WH_REQUIRE(call, x->shape.rank && x->shape.dims[axis] % 2 == 0, "halves an axis of odd size");
  int64_t half = x->shape.dims[axis] / 2;
  wh_tensor_t *gate = wh_unary(call, sigmoid, wh_slice(call, x, axis, half, half, 1));
  wh_give(call, wh_mul(call, wh_slice(call, x, axis, 0, half, 1), gate));
}

static void glu_rule(wh_site_t *site) {
  wh_dims_t input = wh_site_operand(site, 0), result = wh_site_result(site, 0);
  wh_dim_t halved = wh_site_spell_axis(site, "#1", input, -1);
  wh_dim_freeze(site, halved);
  for (size_t i = 0; i < input.rank; i++) {
    wh_dim_t dim = wh_dim_at(site, input, (int64_t)i);
    if (dim != halved) wh_dim_equal(site, dim, wh_dim_at(site, result, (int64_t)i));
  }
}

static void log_sigmoid_rule(wh_site_t *site) {
  wh_dims_t buffer = wh_site_result(site, 1);
  if (buffer.rank == 1 && wh_dim_size(site, buffer.first) == 0) {
    wh_rule_like_first(site);
  } else {
    wh_rule_broadcast(site);
  }
}

// clang-format off
#define SELU_ALPHA 1.6732632423543772
#define SELU_SCALE 1.0507009873554805

static const wh_op_argument_t aten_gelu_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"#1", WH_ROLE_OPTION, WH_KIND_STRING, .choices = WH_GELU_FORMS}, {0}};
static const wh_op_argument_t aten_elu_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_COEFFICIENT, WH_KIND_NUMBER},
    {"#2", WH_ROLE_COEFFICIENT, WH_KIND_NUMBER}, {"#3", WH_ROLE_COEFFICIENT, WH_KIND_NUMBER}, {0}};
static const wh_op_argument_t aten_celu_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_COEFFICIENT, WH_KIND_NUMBER}, {0}};
static const wh_op_argument_t aten_softplus_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_COEFFICIENT, WH_KIND_NUMBER},
    {"#2", WH_ROLE_COEFFICIENT, WH_KIND_NUMBER}, {0}};
static const wh_op_argument_t aten_threshold_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_COEFFICIENT, WH_KIND_NUMBER},
    {"#2", WH_ROLE_VALUE, WH_KIND_NUMBER}, {0}};
static const wh_op_argument_t aten_rrelu_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_LEAST, WH_KIND_NUMBER},
    {"#2", WH_ROLE_GREATEST, WH_KIND_NUMBER}, {"#3", WH_ROLE_IS_TRAINING, WH_KIND_BOOL},
    WH_HINT("#4"), {0}};
static const wh_op_argument_t aten_rrelu_with_noise_arguments[] = {
    {"#2", WH_ROLE_LEAST}, {"#3", WH_ROLE_GREATEST}, {"#4", WH_ROLE_IS_TRAINING}, {0}};
static const wh_op_argument_t onnx_gelu_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"approximate", WH_ROLE_OPTION, WH_KIND_STRING, .is_optional = true, .choices = WH_GELU_FORMS},
    {0}};
static const wh_op_argument_t onnx_ge_glu_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"approximate", WH_ROLE_OPTION, WH_KIND_STRING, .is_optional = true, .choices = WH_GELU_FORMS},
    {0}};
static const wh_op_argument_t onnx_swi_glu_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"alpha", WH_ROLE_COEFFICIENT, WH_KIND_FLOAT, .is_optional = true}, {0}};
static const wh_op_argument_t onnx_elu_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"alpha", WH_ROLE_COEFFICIENT, WH_KIND_FLOAT, .is_optional = true}, {0}};
static const wh_op_argument_t onnx_hard_sigmoid_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"alpha", WH_ROLE_COEFFICIENT, WH_KIND_FLOAT, .is_optional = true},
    {"beta", WH_ROLE_COEFFICIENT, WH_KIND_FLOAT, .is_optional = true}, {0}};
static const wh_op_argument_t onnx_shrink_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"bias", WH_ROLE_COEFFICIENT, WH_KIND_FLOAT, .is_optional = true},
    {"lambd", WH_ROLE_COEFFICIENT, WH_KIND_FLOAT, .is_optional = true}, {0}};
static const wh_op_argument_t onnx_selu_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"alpha", WH_ROLE_COEFFICIENT, WH_KIND_FLOAT, .is_optional = true},
    {"gamma", WH_ROLE_COEFFICIENT, WH_KIND_FLOAT, .is_optional = true}, {0}};

const wh_op_row_t wh_activation_ops[] = {
    {"torch.aten.relu", WH_UNARY(fn_relu), .retyping = WH_TYPES_FLOATS, .traits.defines_nan = true,
     .elements = WH_OF_TORCH_REALS, .arguments = wh_unary_arguments},
    {"torch.aten.sigmoid", WH_UNARY(wh_fn_sigmoid), .error_model = WH_ULPS,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL, .arguments = wh_unary_arguments},
    {"torch.aten.silu", WH_UNARY(fn_silu), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_FLOATS | WH_OF_COMPLEX, .arguments = wh_unary_arguments},
    {"torch.aten.mish", WH_UNARY(fn_mish), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_FLOATS, .arguments = wh_unary_arguments},
    {"torch.aten.log_sigmoid", WH_UNARY(fn_log_sigmoid), .error_model = WH_ULPS,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS, .arguments = wh_unary_arguments},
    {"torch.aten.gelu", WH_EACH(gelu_by_name), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_FLOATS, .arguments = aten_gelu_arguments},
    {"torch.aten.elu", WH_EACH(torch_elu), .error_model = WH_COMPOSITE, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_FLOATS, .arguments = aten_elu_arguments},
    {"torch.aten.celu", WH_EACH(activate),
     .variant.activation = &(const activation_t){celu, {"#1", 1}}, .error_model = WH_COMPOSITE,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS, .arguments = aten_celu_arguments},
    {"torch.aten.selu", WH_EACH(activate),
     .variant.activation = &(const activation_t){selu, {NULL, SELU_ALPHA}, {NULL, SELU_SCALE}},
     .error_model = WH_COMPOSITE, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS,
     .arguments = wh_unary_arguments},
    {"torch.aten.leaky_relu", WH_EACH(activate),
     .variant.activation = &(const activation_t){leaky, {"#1", 0.01}}, .error_model = WH_COMPOSITE,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS, .arguments = aten_celu_arguments},
    {"torch.aten.relu6", WH_EACH(activate),
     .variant.activation = &(const activation_t){between, {NULL, 0}, {NULL, 6}},
     .error_model = WH_COMPOSITE, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_TORCH_REALS,
     .arguments = wh_unary_arguments},
    {"torch.aten.hardsigmoid", WH_EACH(activate),
     .variant.activation = &(const activation_t){hard_sigmoid, {NULL, 1.0 / 6}, {NULL, 0.5}},
     .error_model = WH_COMPOSITE, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS,
     .arguments = wh_unary_arguments},
    {"torch.aten.hardswish", WH_EACH(activate),
     .variant.activation = &(const activation_t){hard_swish, {NULL, 1.0 / 6}, {NULL, 0.5}},
     .error_model = WH_COMPOSITE, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS,
     .arguments = wh_unary_arguments},
    {"torch.aten.hardshrink", WH_EACH(activate),
     .variant.activation = &(const activation_t){torch_shrink, {"#1", 0.5}},
     .error_model = WH_COMPOSITE, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS,
     .arguments = aten_celu_arguments},
    {"torch.aten.softshrink", WH_EACH(activate),
     .variant.activation = &(const activation_t){torch_shrink, {"#1", 0.5}, {"#1", 0.5}},
     .error_model = WH_COMPOSITE, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS,
     .arguments = aten_celu_arguments},
    {"torch.aten.softplus", WH_EACH(activate),
     .variant.activation = &(const activation_t){torch_softplus, {"#1", 1}, {"#2", 20}},
     .error_model = WH_COMPOSITE, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS,
     .arguments = aten_softplus_arguments},
    {"torch.aten.threshold", WH_EACH(activate),
     .variant.activation = &(const activation_t){threshold, {"#1"}, {"#2"}},
     .error_model = WH_COMPOSITE, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_TORCH_REALS,
     .arguments = aten_threshold_arguments},
    {"torch.aten.rrelu", WH_EACH(randomized_leaky), .error_model = WH_COMPOSITE,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS, .arguments = aten_rrelu_arguments},
    {"torch.aten.rrelu_with_noise", WH_EACH(randomized_leaky), .error_model = WH_COMPOSITE,
     .retyping = WH_TYPES_FLOATS, .arguments = aten_rrelu_with_noise_arguments},
    {"torch.aten.rrelu_with_noise_functional", WH_EACH(randomized_leaky),
     .error_model = WH_COMPOSITE, .retyping = WH_TYPES_FLOATS,
     .arguments = aten_rrelu_with_noise_arguments},
    {"torch.aten.prelu", .kernel = torch_prelu, .error_model = WH_COMPOSITE,
     .shape_rule = wh_rule_per_channel, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS,
     .arguments = wh_binary_arguments},
    {"torch.aten.glu", .kernel = gated_linear_unit, .error_model = WH_COMPOSITE,
     .shape_rule = glu_rule, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS,
     .arguments = wh_axis_arguments},
    {"torch.aten.log_sigmoid_forward", .kernel = log_sigmoid_forward, .error_model = WH_ULPS,
     .shape_rule = log_sigmoid_rule, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS,
     .arguments = wh_unary_arguments},

    {"onnx.Relu", WH_UNARY(fn_relu), .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_SIGNED | WH_OF_FLOATS, .arguments = wh_unary_arguments},
    {"onnx.Sigmoid", WH_UNARY(wh_fn_sigmoid), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_FLOATS, .arguments = wh_unary_arguments},
    {"onnx.Mish", WH_UNARY(fn_mish), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_FLOATS, .arguments = wh_unary_arguments},
    {"onnx.Softplus", WH_UNARY(fn_softplus), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_FLOATS, .arguments = wh_unary_arguments},
    {"onnx.Softsign", WH_UNARY(fn_softsign), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_FLOATS, .arguments = wh_unary_arguments},
    {"onnx.Gelu", WH_EACH(gelu_by_name), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_FLOATS, .arguments = onnx_gelu_arguments},
    {"onnx.GeGLU", WH_EACH(gelu_gated), .error_model = WH_COMPOSITE, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_FLOATS, .arguments = onnx_ge_glu_arguments},
    {"onnx.SwiGLU", WH_EACH(gated),
     .variant.activation = &(const activation_t){swish, {"alpha", 1}}, .error_model = WH_COMPOSITE,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS, .arguments = onnx_swi_glu_arguments},
    {"onnx.BiasGelu", WH_EACH(activate_with_bias), .function = &fn_gelu,
     .error_model = WH_COMPOSITE, .retyping = WH_TYPES_FLOATS},
    {"onnx.FastGelu", WH_EACH(activate_with_bias), .function = &fn_gelu_tanh,
     .error_model = WH_COMPOSITE, .retyping = WH_TYPES_FLOATS},
    {"onnx.Elu", WH_EACH(activate), .variant.activation = &onnx_elu, .error_model = WH_COMPOSITE,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS, .arguments = onnx_elu_arguments},
    {"onnx.HardSigmoid", WH_EACH(activate), .variant.activation = &onnx_hard_sigmoid,
     .error_model = WH_COMPOSITE, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS,
     .arguments = onnx_hard_sigmoid_arguments},
    {"onnx.LeakyRelu", WH_EACH(activate), .variant.activation = &onnx_leaky,
     .error_model = WH_COMPOSITE, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS,
     .arguments = onnx_elu_arguments},
    {"onnx.ThresholdedRelu", WH_EACH(activate), .variant.activation = &onnx_thresholded,
     .error_model = WH_DISCONTINUOUS, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS,
     .arguments = onnx_elu_arguments},
    {"onnx.Shrink", WH_EACH(activate_as_float),
     .variant.activation = &(const activation_t){shrink, {"lambd", 0.5}, {"bias", 0}},
     .error_model = WH_DISCONTINUOUS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_INTEGERS | WH_OF_F16 | WH_OF_F32 | WH_OF_F64,
     .arguments = onnx_shrink_arguments},
    {"onnx.Celu", WH_EACH(activate),
     .variant.activation = &(const activation_t){celu, {"alpha", 1}}, .error_model = WH_COMPOSITE,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS, .arguments = onnx_elu_arguments},
    {"onnx.Selu", WH_EACH(activate),
     .variant.activation = &(const activation_t){selu, {"alpha", (float)SELU_ALPHA},
         {"gamma", (float)SELU_SCALE}}, .error_model = WH_COMPOSITE, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_FLOATS, .arguments = onnx_selu_arguments},
    {"onnx.HardSwish", WH_EACH(activate),
     .variant.activation = &(const activation_t){hard_swish, {NULL, 1.0 / 6}, {NULL, 0.5}},
     .error_model = WH_COMPOSITE, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS,
     .arguments = wh_unary_arguments},
    {"onnx.PRelu", WH_EACH(activate), .variant.activation = &(const activation_t){leaky, {"#1"}},
     .error_model = WH_COMPOSITE, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_I32 | WH_OF_I64 | WH_OF_U32 | WH_OF_U64 | WH_OF_FLOATS,
     .arguments = wh_binary_arguments},
    {"onnx.Swish", WH_EACH(activate),
     .variant.activation = &(const activation_t){swish, {"alpha", 1}}, .error_model = WH_COMPOSITE,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS, .arguments = onnx_elu_arguments},
    {"onnx.QuickGelu", WH_EACH(activate),
     .variant.activation = &(const activation_t){swish, {"alpha", 1.702F}},
     .error_model = WH_COMPOSITE, .retyping = WH_TYPES_FLOATS},

    {"stablehlo.logistic", WH_UNARY(wh_fn_sigmoid), .error_model = WH_ULPS,
     .retyping = WH_TYPES_ANY, .elements = WH_OF_FLOATS | WH_OF_COMPLEX,
     .arguments = wh_accurate_unary_arguments},
    {"tosa.sigmoid", WH_UNARY(wh_fn_sigmoid), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_TOSA_FLOATS, .arguments = wh_unary_arguments},
    {0},
};
// clang-format on

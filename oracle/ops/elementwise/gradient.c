// oracle/ops/elementwise/gradient.c: the backward ops of activations, which training graphs have.
#include "oracle/ops/common/argument_lists.h"
#include "oracle/ops/common/choices.h"
#include "oracle/ops/elementwise/family.h"

static double gelu_slope(double x) {
  return erfc(-x * M_SQRT1_2) / 2 + x * exp(-x * x / 2) * M_2_SQRTPI * M_SQRT1_2 / 2;
}

static double gelu_tanh_slope(double x) {
  const double scale = M_2_SQRTPI * M_SQRT1_2, cubic = 0.044715;
  double t = tanh(scale * (x + cubic * x * x * x));
  return (1 + t) / 2 + x / 2 * (1 - t * t) * scale * (1 + 3 * cubic * x * x);
}

// These two take the activation's result.
static double sigmoid_slope(double y) {
  return y * (1 - y);
}
static double tanh_slope(double y) {
  return 1 - y * y;
}
static double log_sigmoid_slope(double x) {
  return 1 / (1 + exp(x));
}

static const wh_function_t of_gelu = {{.absolute = 16}, gelu_slope};
static const wh_function_t of_gelu_tanh = {{.absolute = 16, .per_argument = 64}, gelu_tanh_slope};
static const wh_function_t of_sigmoid = {{.ulps = 2}, sigmoid_slope};
static const wh_function_t of_tanh = {{.ulps = 2, .absolute = 1}, tanh_slope};
static const wh_function_t of_log_sigmoid = {{WH_LIKE_EXP, .absolute = 4}, log_sigmoid_slope};

// The first operand is always the gradient that comes in.
static void give_scaled(wh_call_t *call, wh_tensor_t *slope) {
  wh_give(call, wh_mul(call, wh_argument(call, 0), slope));
}

static void give_zero_where(wh_call_t *call, wh_tensor_t *is_flat) {
  wh_tensor_t *gradient = wh_argument(call, 0);
  wh_give(call, wh_select(call, is_flat, wh_number(call, gradient, 0), gradient));
}

static void give_smooth(wh_call_t *call, const wh_function_t *derivative) {
  give_scaled(call, wh_apply(call, derivative, wh_argument(call, 1), NULL));
}

static void smooth(wh_call_t *call) {
  give_smooth(call, call->row->function);
}

static void gelu(wh_call_t *call) {
  give_smooth(call, wh_choice_from(call, "#2", WH_GELU_FORMS) ? &of_gelu_tanh : &of_gelu);
}

static void threshold(wh_call_t *call) {
  give_zero_where(call, wh_at_most(call, wh_argument(call, 1), wh_argument(call, 2)));
}

static void hard_tanh(wh_call_t *call) {
  wh_tensor_t *x = wh_argument(call, 1);
  give_zero_where(call, wh_or(call, wh_at_most(call, x, wh_argument(call, 2)),
                              wh_at_most(call, wh_argument(call, 3), x)));
}

// Its last operand says whether the second is the input or the result, which have one sign.
static void leaky(wh_call_t *call) {
  wh_tensor_t *x = wh_argument(call, 1), *is_positive = wh_less(call, wh_number(call, x, 0), x);
  give_scaled(call, wh_select(call, is_positive, wh_number(call, x, 1), wh_argument(call, 2)));
}

static void softplus(wh_call_t *call) {
  wh_tensor_t *scaled = wh_mul(call, wh_argument(call, 1), wh_argument(call, 2));
  give_scaled(call, wh_select(call, wh_less(call, wh_argument(call, 3), scaled),
                              wh_number(call, scaled, 1), wh_unary(call, sigmoid, scaled)));
}

static void elu(wh_call_t *call) {
  wh_tensor_t *scale = wh_argument(call, 2), *rate = wh_argument(call, 3),
              *x = wh_argument(call, 5);
  wh_tensor_t *depth = wh_mul(call, wh_argument(call, 1), scale);
  bool is_result = wh_int_from(call, "#4", 0);
  wh_tensor_t *height = is_result ? wh_add(call, x, depth)
                                  : wh_mul(call, depth, wh_unary(call, exp, wh_mul(call, x, rate)));
  give_scaled(call, wh_select(call, wh_at_most(call, x, wh_number(call, x, 0)),
                              wh_mul(call, rate, height), scale));
}

static void dropout(wh_call_t *call) {
  give_scaled(call, wh_mul(call, wh_argument(call, 1), wh_argument(call, 2)));
}

// clang-format off
static const wh_op_argument_t aten_gelu_backward_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"#2", WH_ROLE_OPTION, WH_KIND_STRING, .choices = WH_GELU_FORMS}, {0}};
static const wh_op_argument_t aten_hardtanh_backward_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"#2", WH_ROLE_LEAST, WH_KIND_NUMBER}, {"#3", WH_ROLE_GREATEST, WH_KIND_NUMBER}, {0}};
static const wh_op_argument_t aten_leaky_relu_backward_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"#2", WH_ROLE_COEFFICIENT, WH_KIND_NUMBER}, {"#3", WH_ROLE_OPTION, WH_KIND_BOOL}, {0}};
static const wh_op_argument_t aten_softplus_backward_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"#2", WH_ROLE_COEFFICIENT, WH_KIND_NUMBER}, {"#3", WH_ROLE_COEFFICIENT, WH_KIND_NUMBER}, {0}};
static const wh_op_argument_t aten_elu_backward_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_COEFFICIENT, WH_KIND_NUMBER},
    {"#2", WH_ROLE_COEFFICIENT, WH_KIND_NUMBER}, {"#3", WH_ROLE_COEFFICIENT, WH_KIND_NUMBER},
    {"#4", WH_ROLE_OPTION, WH_KIND_BOOL}, {"#5", WH_ROLE_DATA, WH_KIND_TENSOR}, {0}};
static const wh_op_argument_t aten_native_dropout_backward_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_CONDITION, WH_KIND_TENSOR},
    {"#2", WH_ROLE_COEFFICIENT, WH_KIND_FLOAT}, {0}};

const wh_op_row_t wh_gradient_ops[] = {
    {"torch.aten.sigmoid_backward", WH_EACH(smooth), .function = &of_sigmoid,
     .error_model = WH_COMPOSITE, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_FLOATS | WH_OF_COMPLEX, .arguments = wh_binary_arguments},
    {"torch.aten.tanh_backward", WH_EACH(smooth), .function = &of_tanh, .error_model = WH_COMPOSITE,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS | WH_OF_COMPLEX,
     .arguments = wh_binary_arguments},
    {"torch.aten.log_sigmoid_backward", WH_EACH(smooth), .function = &of_log_sigmoid,
     .error_model = WH_COMPOSITE, .retyping = WH_TYPES_FLOATS},
    {"torch.aten.gelu_backward", WH_EACH(gelu), .error_model = WH_COMPOSITE,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS,
     .arguments = aten_gelu_backward_arguments},
    {"torch.aten.threshold_backward", WH_EACH(threshold), .error_model = WH_COMPOSITE,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_TORCH_REALS,
     .arguments = wh_scaled_binary_arguments},
    {"torch.aten.hardtanh_backward", WH_EACH(hard_tanh), .error_model = WH_COMPOSITE,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS,
     .arguments = aten_hardtanh_backward_arguments},
    {"torch.aten.leaky_relu_backward", WH_EACH(leaky), .error_model = WH_COMPOSITE,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS,
     .arguments = aten_leaky_relu_backward_arguments},
    {"torch.aten.softplus_backward", WH_EACH(softplus), .error_model = WH_COMPOSITE,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS,
     .arguments = aten_softplus_backward_arguments},
    {"torch.aten.elu_backward", WH_EACH(elu), .error_model = WH_COMPOSITE,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS,
     .arguments = aten_elu_backward_arguments},
    {"torch.aten.native_dropout_backward", WH_EACH(dropout), .error_model = WH_COMPOSITE,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_TORCH_ALL,
     .arguments = aten_native_dropout_backward_arguments},
    {0},
};
// clang-format on

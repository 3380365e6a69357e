// oracle/ops/elementwise/complex.c: puts complex numbers together, and takes them apart.
#include "oracle/ops/common/argument_lists.h"
#include "oracle/ops/elementwise/family.h"
#include "oracle/ops/elementwise/functions.h"

static double complex real_of(double complex z, double complex b) {
  (void)b;
  return creal(z);
}
static double complex imaginary_of(double complex z, double complex b) {
  (void)b;
  return cimag(z);
}
static double complex angle_of(double complex z, double complex b) {
  (void)b;
  return carg(z);
}
static double complex conjugate_of(double complex z, double complex b) {
  (void)b;
  return conj(z);
}
static double itself(double x) {
  return x;
}
static int64_t int_itself(wh_int_args_t *args) {
  return args->a;
}
static double nothing(double x) {
  (void)x;
  return 0;
}
static double real_angle(double x) {
  return isnan(x) ? x : x < 0 ? M_PI : 0;
}

static const wh_function_t real_part = {
    .real = itself, .ints = int_itself, .complexes = real_of, .gives = WH_GIVES_PART};
static const wh_function_t imaginary_part = {
    .real = nothing, .complexes = imaginary_of, .gives = WH_GIVES_PART};
static const wh_function_t angle = {
    {.ulps = 80}, real_angle, .complexes = angle_of, .gives = WH_GIVES_PART};
const wh_function_t wh_fn_conjugate = {
    .real = itself, .ints = int_itself, .complexes = conjugate_of};

static wh_tensor_t *combine(wh_call_t *call, wh_tensor_t *real, wh_tensor_t *imaginary) {
  const wh_element_t *element = wh_element_of_complex(real->element);
  WH_REQUIRE(call, element && imaginary->element == real->element,
             "makes a complex number of %s and %s", real->element->name, imaginary->element->name);
  wh_tensor_t *result =
      wh_tensor_new(call, element, wh_broadcast_shapes(call, real->shape, imaginary->shape));
  real = wh_broadcast(call, real, result->shape);
  imaginary = wh_broadcast(call, imaginary, result->shape);
  for (int64_t i = 0; i < result->count; i++) {
    result->complexes[i] = CMPLX(real->reals[i], imaginary->reals[i]);
    wh_doubt_add(call, result, i, wh_doubt_join(wh_doubt_at(real, i), wh_doubt_at(imaginary, i)));
  }
  return result;
}

static void from_parts(wh_call_t *call) {
  wh_pair_t pair = wh_pair_aligned(call);
  wh_give(call, combine(call, pair.a, pair.b));
}

static void from_polar(wh_call_t *call) {
  wh_pair_t pair = wh_pair_aligned(call);
  wh_give(call, combine(call, wh_mul(call, pair.a, wh_unary(call, cos, pair.b)),
                        wh_mul(call, pair.a, wh_unary(call, sin, pair.b))));
}

static void from_last_axis(wh_call_t *call) {
  wh_tensor_t *x = wh_operand(call, 0);
  WH_REQUIRE(call, x->shape.rank && x->shape.dims[x->shape.rank - 1] == 2,
             "needs a last axis of size 2");
  size_t last = x->shape.rank - 1;
  wh_tensor_t *z =
      combine(call, wh_slice(call, x, last, 0, 1, 1), wh_slice(call, x, last, 1, 1, 1));
  wh_give(call, wh_squeeze(call, z, WH_AXIS(last)));
}

static void to_last_axis(wh_call_t *call) {
  wh_tensor_t *z = wh_operand(call, 0);
  size_t last = z->shape.rank;
  z = wh_unsqueeze(call, z, WH_AXIS(last));
  wh_tensors_t parts =
      WH_TENSORS(wh_apply(call, &real_part, z, NULL), wh_apply(call, &imaginary_part, z, NULL));
  wh_give(call, wh_concat(call, parts, last));
}

// clang-format off
const wh_op_row_t wh_complex_ops[] = {
    {"torch.aten.complex", WH_EACH(from_parts), .elements = WH_OF_F16 | WH_OF_F32 | WH_OF_F64,
     .arguments = wh_binary_arguments},
    {"torch.aten.polar", WH_EACH(from_polar), .error_model = WH_COMPOSITE,
     .elements = WH_OF_F32 | WH_OF_F64, .arguments = wh_binary_arguments},
    {"torch.aten.real", WH_UNARY(real_part), .traits.views_one_part = true, .elements = WH_OF_ALL,
     .arguments = wh_unary_arguments},
    {"torch.aten.imag", WH_UNARY(imaginary_part), .traits.views_one_part = true,
     .elements = WH_OF_COMPLEX, .arguments = wh_unary_arguments},
    {"torch.aten.angle", WH_UNARY(angle), .error_model = WH_ULPS, .elements = WH_OF_ALL,
     .arguments = wh_unary_arguments},
    {"torch.aten.conj", WH_UNARY(wh_fn_conjugate), .elements = WH_OF_ALL,
     .arguments = wh_unary_arguments},
    {"torch.aten._conj", WH_UNARY(wh_fn_conjugate), .elements = WH_OF_COMPLEX,
     .arguments = wh_unary_arguments},
    {"torch.aten.view_as_complex", .kernel = from_last_axis, WH_LETTERS("*.->*"),
     .traits.passes_values_on = true, .elements = WH_OF_F16 | WH_OF_F32 | WH_OF_F64,
     .arguments = wh_unary_arguments},
    {"torch.aten.view_as_real", .kernel = to_last_axis, WH_LETTERS("*->*."),
     .traits.passes_values_on = true, .elements = WH_OF_COMPLEX, .arguments = wh_unary_arguments},

    {"stablehlo.complex", WH_EACH(from_parts), .elements = WH_OF_F32 | WH_OF_F64,
     .arguments = wh_binary_arguments},
    {"stablehlo.real", WH_UNARY(real_part), .elements = WH_OF_FLOATS | WH_OF_COMPLEX,
     .arguments = wh_unary_arguments},
    {"stablehlo.imag", WH_UNARY(imaginary_part), .elements = WH_OF_FLOATS | WH_OF_COMPLEX,
     .arguments = wh_unary_arguments},
    {"chlo.conj", WH_UNARY(wh_fn_conjugate), .elements = WH_OF_FLOATS | WH_OF_COMPLEX,
     .arguments = wh_unary_arguments},
    {"chlo.broadcast_complex", .kernel = from_parts, .shape_rule = wh_rule_chlo,
     .elements = WH_OF_F32 | WH_OF_F64, .arguments = wh_chlo_binary_arguments},

    {"complex.create", WH_EACH(from_parts), .elements = WH_OF_FLOATS,
     .arguments = wh_binary_arguments},
    {"complex.re", WH_UNARY(real_part), .elements = WH_OF_COMPLEX,
     .arguments = wh_fastmath_unary_arguments},
    {"complex.im", WH_UNARY(imaginary_part), .elements = WH_OF_COMPLEX,
     .arguments = wh_fastmath_unary_arguments},
    {"complex.angle", WH_UNARY(angle), .error_model = WH_ULPS, .elements = WH_OF_COMPLEX,
     .arguments = wh_fastmath_unary_arguments},
    {"complex.conj", WH_UNARY(wh_fn_conjugate), .elements = WH_OF_COMPLEX,
     .arguments = wh_fastmath_unary_arguments},
    {0},
};
// clang-format on

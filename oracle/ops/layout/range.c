// oracle/ops/layout/range.c: ops whose elements follow from their indices: ranges and triangles.
#include "oracle/ops/common/reading.h"
#include "oracle/ops/common/sizes.h"
#include "oracle/ops/common/tensors.h"
#include "oracle/ops/layout/rules.h"

static void iota(wh_site_t *site) {
  wh_dims_t result = wh_site_result(site, 0);
  wh_dims_free(site, result);
  wh_site_spell_axis(site, "iota_dimension", result, 0);
}

static void counted(wh_site_t *site) {
  wh_rule_filled(site);
  wh_dims_keep_axes(site, wh_site_result(site, 0));
}

// The end is the size if it counts by ones from zero.
static void counted_from_zero(wh_site_t *site) {
  bool has_step = wh_string_ends_with(site->op->name, "step");
  if (wh_site_require(
          site, wh_site_int(site, "#0", 0) == 0 && (!has_step || wh_site_int(site, "#2", 1) == 1)))
    counted(site);
}

// The row's sizes are the number of columns. Without them, it is square.
static void eye(wh_site_t *site) {
  wh_dims_t result = wh_site_result(site, 0);
  if (!wh_site_require(site, result.rank == 2)) return;
  wh_dims_keep_axes(site, result);
  wh_site_spell_sizes(site, "#0", (wh_dims_t){result.first, 1});
  const char *columns = wh_site_place(site, WH_ROLE_SIZES);
  if (columns) {
    wh_site_spell_sizes(site, columns, (wh_dims_t){result.first + 1, 1});
  } else {
    wh_dim_equal(site, result.first, result.first + 1);
  }
}

static void eval_iota(wh_call_t *call) {
  const char *sizes = wh_place(call, WH_ROLE_SIZES);
  wh_shape_t shape = sizes ? wh_shape_from(call, sizes) : wh_static_result_shape(call);
  size_t axis = wh_axis_within(call, "iota_dimension", shape.rank, 0);
  wh_tensor_t *line = wh_iota(call, shape.rank, axis, shape.dims[axis]);
  wh_give(call, wh_broadcast(call, wh_cast(call, line, wh_result_element(call, 0)), shape));
}

// A bound in the type that a range is computed in. Implementations may round it to that type first.
static wh_tensor_t *bound_in(wh_call_t *call, wh_tensor_t *bound, const wh_element_t *element) {
  if (element->kind == WH_INTEGER) return wh_cast(call, bound, WH_I64);
  bound = wh_promote(call, bound, element);
  double number = wh_real_at(bound, 0);
  bool is_exact = element->kind != WH_REAL || wh_real_round(element, number) == number;
  return is_exact ? bound : wh_allow(call, bound, 0.5, bound);
}

static void give_progression(wh_call_t *call, wh_tensor_t *start, wh_tensor_t *step,
                             int64_t count) {
  WH_REQUIRE(call, count >= 0, "has a negative length");
  const wh_element_t *element = wh_result_element(call, 0);
  step = bound_in(call, step, element);
  wh_tensor_t *steps = wh_promote(call, wh_iota(call, 1, 0, count), step->element);
  wh_give(call, wh_add(call, bound_in(call, start, element), wh_mul(call, steps, step)));
}

static int64_t count_whole_steps(wh_call_t *call, int64_t start, int64_t end, int64_t step) {
  int64_t sign = step < 0 ? -1 : 1;
  int64_t distance = wh_size_add(call, end, wh_size_mul(call, start, -1));
  return wh_size_div_up(call, WH_MAX(wh_size_mul(call, distance, sign), 0),
                        wh_size_mul(call, step, sign));
}

static void give_range(wh_call_t *call, wh_tensor_t *start, wh_tensor_t *end, wh_tensor_t *step) {
  wh_tensor_t *bounds[] = {start, end, step};
  double reals[WH_COUNT_OF(bounds)];
  bool are_integers = true;
  for (size_t i = 0; i < WH_COUNT_OF(bounds); i++) {
    reals[i] = wh_real_at(wh_decisive(call, bounds[i]), 0);
    are_integers &= bounds[i]->element->kind == WH_INTEGER;
    // PyTorch's releases count these in different ways.
    if (wh_result_element(call, 0)->kind == WH_INTEGER && reals[i] != trunc(reals[i]))
      wh_unsupported(call, "a fraction in a range of integers");
  }
  double count = ceil((reals[1] - reals[0]) / reals[2]);
  WH_REQUIRE(call, reals[2] != 0 && count < 0x1p62, "has no end");
  give_progression(call, start, step,
                   are_integers ? count_whole_steps(call, wh_int_of(call, start),
                                                    wh_int_of(call, end), wh_int_of(call, step))
                                : (int64_t)fmax(count, 0));
}

static void eval_range_to(wh_call_t *call) {
  give_range(call, wh_integer(call, 0), wh_scalar_operand(call, 0), wh_integer(call, 1));
}

static void eval_range_between(wh_call_t *call) {
  give_range(call, wh_scalar_operand(call, 0), wh_scalar_operand(call, 1), wh_integer(call, 1));
}

static void eval_range(wh_call_t *call) {
  give_range(call, wh_scalar_operand(call, 0), wh_scalar_operand(call, 1),
             wh_scalar_operand(call, 2));
}

static void eval_prims_iota(wh_call_t *call) {
  give_progression(call, wh_scalar_operand(call, 1), wh_scalar_operand(call, 2),
                   wh_int_needed(call, "#0"));
}

// PyTorch counts each half from its own end. For integers it truncates the ends, and each element.
static void eval_linspace(wh_call_t *call) {
  const wh_element_t *element = wh_result_element(call, 0);
  bool gives_integers = element->kind == WH_INTEGER;
  int64_t count = wh_int_needed(call, "#2");
  WH_REQUIRE(call, count >= 0, "has a negative length");
  wh_tensor_t *ends[2];
  for (size_t i = 0; i < 2; i++) {
    ends[i] = bound_in(call, wh_scalar_operand(call, i), element);
    if (gives_integers) ends[i] = wh_promote(call, ends[i], &wh_f32);
  }
  wh_tensor_t *last = wh_number(call, ends[0], (double)WH_MAX(count - 1, 1));
  wh_tensor_t *step = wh_div(call, wh_sub(call, ends[1], ends[0]), last);
  wh_tensor_t *indices = wh_iota(call, 1, 0, count);
  wh_tensor_t *steps = wh_promote(call, indices, step->element);
  wh_tensor_t *upward = wh_add(call, ends[0], wh_mul(call, step, steps));
  wh_tensor_t *downward = wh_sub(call, ends[1], wh_mul(call, step, wh_sub(call, last, steps)));
  wh_tensor_t *is_low = wh_less(call, indices, wh_integer(call, WH_MAX(count / 2, 1)));
  wh_tensor_t *line = wh_select(call, is_low, upward, downward);
  // Others count all the way from the start. But an integer that misses `end` is not rounding: it
  // is a whole unit off the one element that needs no arithmetic.
  if (upward->doubts) {
    line = wh_tensor_copy(call, line);
    for (int64_t i = count / 2; i < count - gives_integers; i++)
      wh_doubt_add(call, line, i, upward->doubts[i]);
  }
  wh_give(call, gives_integers ? wh_cast(call, line, element) : line);
}

// For each element of a matrix, the diagonal that it is on. The main one is zero.
static wh_tensor_t *diagonals(wh_call_t *call, int64_t rows, int64_t columns) {
  WH_REQUIRE(call, rows >= 0 && columns >= 0, "has a negative size");
  return wh_sub(call, wh_iota(call, 2, 1, columns), wh_iota(call, 2, 0, rows));
}

static void give_eye(wh_call_t *call, int64_t rows, int64_t columns, int64_t diagonal) {
  wh_tensor_t *is_on = wh_equal(call, diagonals(call, rows, columns), wh_integer(call, diagonal));
  wh_give(call, wh_cast(call, is_on, wh_result_element(call, 0)));
}

static void eval_eye(wh_call_t *call) {
  const char *columns = wh_place(call, WH_ROLE_SIZES);
  give_eye(call, wh_int_needed(call, "#0"), wh_int_needed(call, columns ? columns : "#0"), 0);
}

static void eval_eye_like(wh_call_t *call) {
  wh_shape_t shape = wh_operand_packed(call, 0)->shape;
  WH_REQUIRE(call, shape.rank == 2, "needs a matrix");
  wh_ignore(call, "dtype");
  give_eye(call, shape.dims[0], shape.dims[1], wh_int_from(call, "k", 0));
}

// The row says which side, unless an attribute does. `place` has the last diagonal that is in.
static wh_tensor_t *triangle(wh_call_t *call, int64_t rows, int64_t columns, const char *place) {
  wh_tensor_t *each = diagonals(call, rows, columns);
  wh_tensor_t *edge = wh_integer(call, wh_int_from(call, place, 0));
  bool is_upper = wh_int_from(call, "upper", call->row->variant.is_upper);
  return is_upper ? wh_at_most(call, edge, each) : wh_at_most(call, each, edge);
}

static void eval_triangle(wh_call_t *call) {
  wh_tensor_t *x = wh_operand(call, 0);
  WH_REQUIRE(call, x->shape.rank >= 2, "needs at least a matrix");
  const int64_t *matrix = x->shape.dims + x->shape.rank - 2;
  wh_give(call, wh_select(call, triangle(call, matrix[0], matrix[1], "#1"), x,
                          wh_zero_of(call, x->element)));
}

static void eval_triangle_indices(wh_call_t *call) {
  int64_t columns = wh_int_needed(call, "#1");
  wh_tensor_t *is_in = triangle(call, wh_int_needed(call, "#0"), columns, "#2");
  int64_t count = 0;
  for (int64_t i = 0; i < is_in->count; i++) count += is_in->ints[i];
  wh_tensor_t *indices = wh_tensor_new(call, WH_I64, WH_SHAPE(2, count));
  for (int64_t i = 0, next = 0; i < is_in->count; i++) {
    if (!is_in->ints[i]) continue;
    indices->ints[next] = i / columns;
    indices->ints[count + next++] = i % columns;
  }
  wh_give(call, indices);
}

// clang-format off
static const wh_op_argument_t stablehlo_iota_arguments[] = {
    {"iota_dimension", WH_ROLE_AXES, WH_KIND_INT}, {0}};
static const wh_op_argument_t aten_arange_arguments[] = {
    {"#0", WH_ROLE_SIZES, WH_KIND_NUMBER},
    {"#1", WH_ROLE_ELEMENT_TYPE, WH_KIND_TYPE, .is_optional = true}, WH_HINT("#2"), WH_HINT("#3"),
    WH_HINT("#4"), {0}};
static const wh_op_argument_t aten_arange_start_arguments[] = {
    {"#0", WH_ROLE_COEFFICIENT, WH_KIND_NUMBER}, {"#1", WH_ROLE_SIZES, WH_KIND_NUMBER},
    {"#2", WH_ROLE_ELEMENT_TYPE, WH_KIND_TYPE, .is_optional = true}, WH_HINT("#3"), WH_HINT("#4"),
    WH_HINT("#5"), {0}};
static const wh_op_argument_t aten_arange_start_step_arguments[] = {
    {"#0", WH_ROLE_COEFFICIENT, WH_KIND_NUMBER}, {"#1", WH_ROLE_SIZES, WH_KIND_NUMBER},
    {"#2", WH_ROLE_COEFFICIENT, WH_KIND_NUMBER},
    {"#3", WH_ROLE_ELEMENT_TYPE, WH_KIND_TYPE, .is_optional = true}, WH_HINT("#4"), WH_HINT("#5"),
    WH_HINT("#6"), {0}};
static const wh_op_argument_t aten_linspace_arguments[] = {
    {"#0", WH_ROLE_COEFFICIENT, WH_KIND_NUMBER}, {"#1", WH_ROLE_COEFFICIENT, WH_KIND_NUMBER},
    {"#2", WH_ROLE_SIZES, WH_KIND_INT},
    {"#3", WH_ROLE_ELEMENT_TYPE, WH_KIND_TYPE, .is_optional = true}, WH_HINT("#4"), WH_HINT("#5"),
    WH_HINT("#6"), {0}};
static const wh_op_argument_t onnx_eye_like_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"dtype", WH_ROLE_ELEMENT_TYPE, WH_KIND_TYPE, .is_optional = true},
    {"k", WH_ROLE_OFFSETS, WH_KIND_INT, .is_optional = true}, {0}};
static const wh_op_argument_t onnx_trilu_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_OFFSETS, WH_KIND_INT, .is_optional = true},
    {"upper", WH_ROLE_OPTION, WH_KIND_BOOL, .is_optional = true}, {0}};
static const wh_op_argument_t aten_tril_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_OFFSETS, WH_KIND_INT}, {0}};
static const wh_op_argument_t aten_tril_indices_arguments[] = {
    {"#0", WH_ROLE_SIZES, WH_KIND_INT}, {"#1", WH_ROLE_SIZES, WH_KIND_INT},
    {"#2", WH_ROLE_OFFSETS, WH_KIND_INT},
    {"#3", WH_ROLE_ELEMENT_TYPE, WH_KIND_TYPE, .is_optional = true}, WH_HINT("#4"), WH_HINT("#5"),
    WH_HINT("#6"), {0}};

const wh_op_row_t wh_range_ops[] = {
    {"stablehlo.dynamic_iota", .kernel = eval_iota, .shape_rule = counted,
     .retyping = WH_TYPES_FLOATS, .arguments = WH_ARGUMENTS({"#0", WH_ROLE_SIZES})},
    {"stablehlo.iota", .kernel = eval_iota, .shape_rule = iota, .retyping = WH_TYPES_ANY,
     .elements = WH_OF_REALS | WH_OF_COMPLEX, .arguments = stablehlo_iota_arguments},
    {"onnx.Range", .kernel = eval_range, .error_model = WH_COMPOSITE},
    {"torch.aten.arange", .kernel = eval_range_to, .error_model = WH_COMPOSITE,
     .shape_rule = counted, .traits.is_row_major = true, .elements = WH_OF_TORCH_REALS,
     .arguments = aten_arange_arguments},
    {"torch.aten.arange.start", .kernel = eval_range_between, .error_model = WH_COMPOSITE,
     .shape_rule = counted_from_zero, .traits.is_row_major = true, .elements = WH_OF_TORCH_REALS,
     .arguments = aten_arange_start_arguments},
    {"torch.aten.arange.start_step", .kernel = eval_range, .error_model = WH_COMPOSITE,
     .shape_rule = counted_from_zero, .traits.is_row_major = true, .elements = WH_OF_TORCH_REALS,
     .arguments = aten_arange_start_step_arguments},
    {"torch.aten.linspace", .kernel = eval_linspace, .error_model = WH_COMPOSITE,
     .shape_rule = counted, .elements = WH_OF_TORCH_REALS | WH_OF_COMPLEX,
     .arguments = aten_linspace_arguments},
    {"torch.prims.iota", .kernel = eval_prims_iota, .error_model = WH_COMPOSITE,
     .shape_rule = counted, .arguments = WH_ARGUMENTS({"#0", WH_ROLE_SIZES})},

    {"onnx.EyeLike", .kernel = eval_eye_like, WH_LETTERS("mn->mn"),
     .elements = WH_OF_BOOL | WH_OF_REALS, .arguments = onnx_eye_like_arguments},
    {"torch.aten.eye", .kernel = eval_eye, .shape_rule = eye},
    {"torch.aten.eye.m", .kernel = eval_eye, .shape_rule = eye,
     .arguments = WH_ARGUMENTS({"#1", WH_ROLE_SIZES})},
    {"onnx.Trilu", .kernel = eval_triangle, .variant.is_upper = true, WH_LETTERS("*mn->*mn"),
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL, .arguments = onnx_trilu_arguments},
    {"torch.aten.tril", .kernel = eval_triangle, .variant.is_upper = false, WH_LETTERS("*mn->*mn"),
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_TORCH_ALL, .arguments = aten_tril_arguments},
    {"torch.aten.triu", .kernel = eval_triangle, .variant.is_upper = true, WH_LETTERS("*mn->*mn"),
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_TORCH_ALL, .arguments = aten_tril_arguments},
    {"torch.aten.tril_indices", .kernel = eval_triangle_indices, .variant.is_upper = false,
     .elements = WH_OF_I32 | WH_OF_I64, .arguments = aten_tril_indices_arguments},
    {"torch.aten.triu_indices", .kernel = eval_triangle_indices, .variant.is_upper = true,
     .elements = WH_OF_I32 | WH_OF_I64, .arguments = aten_tril_indices_arguments},
    {0},
};
// clang-format on

// oracle/ops/reduction/norm.c: the norms of vectors and matrices, and division by them.
#include "oracle/ops/common/allowances.h"
#include "oracle/ops/reduction/rules.h"
#include "oracle/ops/reduction/statistics.h"

// A `dtype` changes the precision, but the magnitudes of complex numbers are still wanted.
static wh_tensor_t *measured_operand(wh_call_t *call) {
  wh_tensor_t *x = wh_operand(call, 0);
  return x->element->kind == WH_COMPLEX ? x : wh_working_operand(call);
}

static void give_norm(wh_call_t *call, double order) {
  wh_reduced_axes_t reduction = wh_reduced_axes_read(call);
  wh_reduced_axes_give(call, reduction,
                       wh_vector_norm(call, measured_operand(call), reduction.axes, order));
}

static void vector_norm(wh_call_t *call) {
  give_norm(call, wh_real_from(call, "#1", 2));
}
static void frobenius_norm(wh_call_t *call) {
  give_norm(call, 2);
}

// Turns two rows in their plane until they are orthogonal. False if they already were.
static bool orthogonalize(double *a, double *b, int64_t length) {
  double aa = 0;
  double ab = 0;
  double bb = 0;
  for (int64_t i = 0; i < length; i++) {
    aa += a[i] * a[i];
    ab += a[i] * b[i];
    bb += b[i] * b[i];
  }
  if (!(fabs(ab) > 1e-15 * sqrt(aa) * sqrt(bb))) return false;
  double angle = atan(2 * ab / (aa - bb)) / 2;
  double cosine = cos(angle);
  double sine = sin(angle);
  for (int64_t i = 0; i < length; i++) {
    double turned = cosine * a[i] + sine * b[i];
    b[i] = cosine * b[i] - sine * a[i];
    a[i] = turned;
  }
  return true;
}

// Jacobi's method, after which the lengths of the rows are the singular values.
static void orthogonalize_rows(wh_call_t *call, double *matrix, int64_t rows, int64_t length) {
  enum { MOST_SWEEPS = 60 };
  bool has_turned = true;
  for (int sweep = 0; has_turned && sweep < MOST_SWEEPS; sweep++) {
    has_turned = false;
    for (int64_t i = 0; i < rows; i++) {
      wh_keep_limits(call);
      for (int64_t j = 0; j < i; j++)
        has_turned |= orthogonalize(matrix + i * length, matrix + j * length, length);
    }
  }
}

// They lie along the shorter of two different axes, and the other has size one.
static wh_tensor_t *singular_values(wh_call_t *call, wh_tensor_t *x, size_t one, size_t other) {
  if (x->element->kind != WH_REAL) wh_unsupported(call, "singular values of %s", x->element->name);
  size_t row = x->shape.dims[one] <= x->shape.dims[other] ? one : other;
  size_t column = one + other - row;
  int64_t rows = x->shape.dims[row];
  int64_t length = x->shape.dims[column];
  size_t last = x->shape.rank - 1;
  size_t moved_row = row - (column < row);
  x = wh_move_axis(call, wh_move_axis(call, x, column, last), moved_row, last - 1);
  wh_tensor_t *turned = wh_tensor_copy(call, x);
  for (int64_t start = 0; start < x->count; start += rows * length) {
    orthogonalize_rows(call, turned->reals + start, rows, length);
    // No singular value moves by more than all the elements together do.
    wh_doubt_t doubt = 0;
    for (int64_t i = 0; i < rows * length; i++)
      doubt = wh_doubt_join(doubt, wh_doubt_at(x, start + i));
    for (int64_t i = 0; i < rows * length; i++) wh_doubt_add(call, turned, start + i, doubt);
  }
  wh_tensor_t *values = wh_vector_norm(call, turned, WH_AXIS(last), 2);
  values = wh_allow(call, values, 8 * (double)length, wh_largest(call, values, WH_AXIS(last - 1)));
  return wh_move_axis(call, wh_move_axis(call, values, last - 1, moved_row), last, column);
}

// With an order and two axes, this is an extreme: of the sums of columns (1, -1), of the singular
// values (2, -2), or of the sums of rows (inf, -inf).
static void vector_or_matrix_norm(wh_call_t *call) {
  wh_tensor_t *x = measured_operand(call);
  wh_ints_t axes = wh_ints_from(call, "#2");
  if (!wh_has(call, "#1") || (axes.count ? axes.count : x->shape.rank) != 2) {
    vector_norm(call);
    return;
  }
  size_t row = axes.count ? wh_axis_of(call, axes.items[0], x->shape.rank) : 0;
  size_t column = axes.count ? wh_axis_of(call, axes.items[1], x->shape.rank) : 1;
  double order = wh_real_from(call, "#1", 2);
  WH_REQUIRE(call, row != column && (fabs(order) == 1 || fabs(order) == 2 || isinf(order)),
             "has no matrix norm of order %g along these axes", order);
  wh_tensor_t *sizes =
      fabs(order) == 2 ? singular_values(call, x, row, column)
                       : wh_sum(call, wh_unary(call, abs, x), WH_AXIS(isinf(order) ? column : row));
  wh_reduced_axes_t reduction = wh_reduced_axes_read(call);
  wh_reduced_axes_give(call, reduction,
                       wh_vector_norm(call, sizes, reduction.axes, copysign(INFINITY, order)));
}

static wh_axes_t axis_at(wh_call_t *call, const char *place, const wh_tensor_t *x) {
  return WH_AXIS(wh_axis_from(call, place, x->shape.rank, -1)) & WH_AXES(0, x->shape.rank);
}

static wh_axes_t all_axes_but(wh_call_t *call, const char *place, const wh_tensor_t *x) {
  return WH_AXES(0, x->shape.rank) & ~axis_at(call, place, x);
}

// A vector of zeros stays as it is.
static void lp_normalization(wh_call_t *call) {
  wh_tensor_t *x = wh_working_operand(call);
  wh_tensor_t *norm = wh_vector_norm(call, x, axis_at(call, "axis", x), wh_real_from(call, "p", 2));
  wh_tensor_t *is_zero = wh_equal(call, norm, wh_number(call, norm, 0));
  wh_give(call, wh_div(call, x, wh_select(call, is_zero, wh_number(call, norm, 1), norm)));
}

static void renorm(wh_call_t *call) {
  wh_tensor_t *x = wh_working_operand(call);
  wh_tensor_t *norm =
      wh_vector_norm(call, x, all_axes_but(call, "#2", x), wh_real_from(call, "#1", 2));
  wh_tensor_t *limit = wh_number(call, norm, wh_real_from(call, "#3", 0));
  wh_tensor_t *shrink = wh_div(call, limit, wh_add(call, norm, wh_number(call, norm, 1e-7)));
  wh_tensor_t *factor =
      wh_select(call, wh_less(call, limit, norm), shrink, wh_number(call, norm, 1));
  wh_give(call, wh_mul(call, x, wh_promote(call, factor, x->element)));
}

// For some ops, an axis of -1 stands for none, and not for the last.
static void weight_norm(wh_call_t *call) {
  wh_tensor_t *direction = wh_working_operand(call);
  wh_tensor_t *length = wh_operand(call, 1);
  wh_axes_t axes = call->row->variant.minus_one_is_no_axis && wh_int_from(call, "#2", 0) == -1
                       ? WH_AXES(0, direction->shape.rank)
                       : all_axes_but(call, "#2", direction);
  wh_tensor_t *norm = wh_vector_norm(call, direction, axes, 2);
  wh_give(call, wh_mul(call, direction, wh_loosen(call, wh_div(call, length, norm), 2)));
  wh_give(call, norm);
}

static wh_tensor_t *unit_vectors(wh_call_t *call, wh_tensor_t *x, wh_axes_t axis) {
  wh_tensor_t *least = wh_number(call, x, wh_real_from(call, "#3", 0));
  wh_tensor_t *norm = wh_max(call, wh_vector_norm(call, x, axis, 2), least);
  return wh_div(call, x, wh_loosen(call, norm, 1));
}

static void cosine_similarity(wh_call_t *call) {
  wh_tensor_t *a = wh_working_operand(call);
  wh_tensor_t *b = wh_promote(call, wh_operand(call, 1), a->element);
  wh_shape_t shape = wh_broadcast_shapes(call, a->shape, b->shape);
  a = wh_broadcast(call, a, shape);
  b = wh_broadcast(call, b, shape);
  wh_axes_t axis = axis_at(call, "#2", a);
  wh_tensor_t *products = wh_mul(call, unit_vectors(call, a, axis), unit_vectors(call, b, axis));
  wh_give(call, wh_squeeze(call, wh_sum(call, products, axis), axis));
}

// PyTorch refuses to renormalise fewer than two axes.
static void renorm_rule(wh_site_t *site) {
  wh_rule_along_axes(site);
  wh_dims_keep_axes(site, wh_site_operand(site, 0));
}

// clang-format off
static const wh_op_argument_t aten_cosine_similarity_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"#2", WH_ROLE_AXES, WH_KIND_INT}, {"#3", WH_ROLE_EPSILON, WH_KIND_FLOAT}, {0}};
static const wh_op_argument_t aten_frobenius_norm_dim_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_AXES, WH_KIND_INTS},
    {"#2", WH_ROLE_KEEPS_AXES, WH_KIND_BOOL}, {0}};
static const wh_op_argument_t aten_linalg_norm_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"#1", WH_ROLE_COEFFICIENT, WH_KIND_NUMBER, .is_optional = true},
    {"#2", WH_ROLE_AXES, WH_KIND_INTS, .is_optional = true},
    {"#3", WH_ROLE_KEEPS_AXES, WH_KIND_BOOL},
    {"#4", WH_ROLE_ELEMENT_TYPE, WH_KIND_TYPE, .is_optional = true}, {0}};
static const wh_op_argument_t aten_linalg_vector_norm_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_COEFFICIENT, WH_KIND_NUMBER},
    {"#2", WH_ROLE_AXES, WH_KIND_INTS, .is_optional = true},
    {"#3", WH_ROLE_KEEPS_AXES, WH_KIND_BOOL},
    {"#4", WH_ROLE_ELEMENT_TYPE, WH_KIND_TYPE, .is_optional = true}, {0}};
static const wh_op_argument_t aten_norm_scalar_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_COEFFICIENT, WH_KIND_NUMBER}, {0}};
static const wh_op_argument_t aten_norm_scalar_opt_dim_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"#1", WH_ROLE_COEFFICIENT, WH_KIND_NUMBER, .is_optional = true},
    {"#2", WH_ROLE_AXES, WH_KIND_INTS}, {"#3", WH_ROLE_KEEPS_AXES, WH_KIND_BOOL}, {0}};
static const wh_op_argument_t aten_renorm_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_COEFFICIENT, WH_KIND_NUMBER},
    {"#2", WH_ROLE_AXES, WH_KIND_INT}, {"#3", WH_ROLE_COEFFICIENT, WH_KIND_NUMBER}, {0}};

const wh_op_row_t wh_norm_ops[] = {
    {"onnx.LpNormalization", .kernel = lp_normalization, .error_model = WH_COMPOSITE,
     .shape_rule = wh_rule_along_axes, .retyping = WH_TYPES_FLOATS,
     .arguments = WH_ARGUMENTS({"axis", WH_ROLE_AXES})},
    {"torch.aten._weight_norm", .kernel = weight_norm, .variant.minus_one_is_no_axis = true,
     .error_model = WH_COMPOSITE, .shape_rule = wh_rule_along_axes, .retyping = WH_TYPES_FLOATS},
    {"torch.aten._weight_norm_interface", .kernel = weight_norm, .error_model = WH_COMPOSITE,
     .shape_rule = wh_rule_along_axes, .retyping = WH_TYPES_FLOATS},
    {"torch.aten.cosine_similarity", .kernel = cosine_similarity, .error_model = WH_COMPOSITE,
     .shape_rule = wh_rule_reduce, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS,
     .arguments = aten_cosine_similarity_arguments},
    {"torch.aten.frobenius_norm.dim", .kernel = frobenius_norm, .error_model = WH_COMPOSITE,
     .shape_rule = wh_rule_reduce, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_FLOATS | WH_OF_COMPLEX, .arguments = aten_frobenius_norm_dim_arguments},
    {"torch.aten.linalg_norm", .kernel = vector_or_matrix_norm, .error_model = WH_COMPOSITE,
     .shape_rule = wh_rule_reduce, .retyping = WH_TYPES_FLOATS_UNLESS_NAMED,
     .elements = WH_OF_FLOATS | WH_OF_COMPLEX, .arguments = aten_linalg_norm_arguments},
    {"torch.aten.linalg_vector_norm", .kernel = vector_norm, .error_model = WH_COMPOSITE,
     .shape_rule = wh_rule_reduce, .retyping = WH_TYPES_FLOATS_UNLESS_NAMED,
     .elements = WH_OF_FLOATS | WH_OF_COMPLEX, .arguments = aten_linalg_vector_norm_arguments},
    {"torch.aten.norm.Scalar", .kernel = vector_norm, .error_model = WH_COMPOSITE,
     .shape_rule = wh_rule_reduce, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_FLOATS | WH_OF_COMPLEX, .arguments = aten_norm_scalar_arguments},
    {"torch.aten.norm.ScalarOpt_dim", .kernel = vector_norm, .error_model = WH_COMPOSITE,
     .shape_rule = wh_rule_reduce, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_FLOATS | WH_OF_COMPLEX, .arguments = aten_norm_scalar_opt_dim_arguments},
    {"torch.aten.renorm", .kernel = renorm, .error_model = WH_COMPOSITE, .shape_rule = renorm_rule,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS | WH_OF_COMPLEX,
     .arguments = aten_renorm_arguments},
    {0},
};
// clang-format on

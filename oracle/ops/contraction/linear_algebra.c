// oracle/ops/contraction/linear_algebra.c: determinants, factorisations, traces and cross products.
#include "oracle/ops/common/allowances.h"
#include "oracle/ops/common/argument_lists.h"
#include "oracle/ops/common/sizes.h"
#include "oracle/ops/common/tensors.h"
#include "oracle/ops/contraction/product.h"
#include "oracle/ops/elementwise/functions.h"
#include "oracle/ops/reduction/rules.h"

// Matrices are worked on as [batch, row, column].
enum { BATCH, ROW, COLUMN, RANK };

static wh_shape_t batch_shape(const wh_tensor_t *x) {
  return wh_shape_without(x->shape, WH_AXES(x->shape.rank - 2, x->shape.rank));
}

static wh_tensor_t *matrices(wh_call_t *call, size_t position) {
  wh_tensor_t *x = wh_widen(call, wh_operand(call, position));
  int64_t rows = wh_size_from_end(call, x, 1);
  return wh_reshape(call, x,
                    WH_SHAPE(wh_shape_count(batch_shape(x)), rows, wh_size_from_end(call, x, 0)));
}

static wh_tensor_t *square_matrices(wh_call_t *call) {
  wh_tensor_t *x = matrices(call, 0);
  WH_REQUIRE(call, x->shape.dims[ROW] == x->shape.dims[COLUMN], "needs square matrices");
  return x;
}

// Puts the first operand's batch axes back, and keeps `rank` of the others.
static void give_batched(wh_call_t *call, wh_tensor_t *x, size_t rank) {
  wh_shape_t shape = batch_shape(wh_operand_packed(call, 0));
  for (size_t axis = ROW; axis <= rank; axis++) wh_shape_append(call, &shape, x->shape.dims[axis]);
  wh_give(call, wh_reshape(call, x, shape));
}

static wh_tensor_t *line(wh_call_t *call, wh_tensor_t *x, size_t axis, int64_t index) {
  return wh_slice(call, x, axis, index, 1, 1);
}

static wh_tensor_t *indices(wh_call_t *call, const wh_tensor_t *x, size_t axis) {
  return wh_iota(call, RANK, axis, x->shape.dims[axis]);
}

static wh_tensor_t *is_at(wh_call_t *call, const wh_tensor_t *x, size_t axis, int64_t index) {
  return wh_equal(call, indices(call, x, axis), wh_integer(call, index));
}

static wh_tensor_t *is_after(wh_call_t *call, const wh_tensor_t *x, size_t axis, int64_t index) {
  return wh_less(call, wh_integer(call, index), indices(call, x, axis));
}

static wh_tensor_t *is_zero(wh_call_t *call, wh_tensor_t *x) {
  return wh_equal(call, x, wh_number(call, x, 0));
}

static wh_tensor_t *divide_unless_by_zero(wh_call_t *call, wh_tensor_t *x, wh_tensor_t *divisor) {
  return wh_div(call, x, wh_select(call, is_zero(call, divisor), wh_number(call, x, 1), divisor));
}

static wh_tensor_t *adjoint(wh_call_t *call, wh_tensor_t *x) {
  return wh_transposed(call, x->element->kind == WH_COMPLEX ? wh_unary(call, conjugate, x) : x);
}

// As [batch, index].
static wh_tensor_t *diagonal(wh_call_t *call, wh_tensor_t *x) {
  wh_layout_t view = wh_layout_row_major(x->shape);
  view.shape = WH_SHAPE(x->shape.dims[BATCH], WH_MIN(x->shape.dims[ROW], x->shape.dims[COLUMN]));
  view.strides[ROW] += 1;
  return wh_view(call, x, view);
}

// Gaussian elimination with partial pivoting, as LAPACK stores it.
typedef struct {
  wh_tensor_t *factors;  // U, with L's multipliers below the diagonal.
  wh_tensor_t *pivots;   // The row, counted from one, that each step swapped with.
  wh_tensor_t *signs;    // Of each matrix's permutation, as [batch, 1].
  bool has_close_pivots;
} lu_t;

static int64_t choose_pivot(lu_t *lu, const wh_tensor_t *sizes, int64_t first, int64_t end) {
  int64_t best = first;
  for (int64_t i = first + 1; i < end; i++) {
    double gap = wh_real_at(sizes, i) - wh_real_at(sizes, best);
    lu->has_close_pivots |= fabs(gap) < wh_doubt_at(sizes, i) + wh_doubt_at(sizes, best);
    if (gap > 0) best = i;
  }
  return best;
}

static wh_tensor_t *swap_pivot_rows(wh_call_t *call, lu_t *lu, int64_t step) {
  wh_shape_t shape = lu->factors->shape;
  int64_t size = shape.dims[ROW];
  wh_tensor_t *sizes = wh_unary(call, abs, line(call, lu->factors, COLUMN, step));
  wh_tensor_t *order = wh_tensor_copy(call, wh_iota(call, 1, 0, sizes->count));
  for (int64_t batch = 0; batch < shape.dims[BATCH]; batch++) {
    int64_t row = batch * size + step;
    int64_t best = choose_pivot(lu, sizes, row, (batch + 1) * size);
    order->ints[row] = best;
    order->ints[best] = row;
    lu->pivots->ints[row] = best % size + 1;
    if (best != row) lu->signs->ints[batch] *= -1;
  }
  wh_tensor_t *rows = wh_reshape(call, lu->factors, WH_SHAPE(sizes->count, size));
  return wh_reshape(call, wh_take_along(call, rows, 0, order, NULL), shape);
}

static lu_t factor_lu(wh_call_t *call) {
  wh_tensor_t *x = square_matrices(call);
  int64_t batches = x->shape.dims[BATCH];
  lu_t lu = {x, wh_tensor_new(call, WH_I32, WH_SHAPE(batches, x->shape.dims[ROW])),
             wh_tensor_blank(call, WH_I32, WH_SHAPE(batches, 1))};
  for (int64_t batch = 0; batch < batches; batch++) lu.signs->ints[batch] = 1;
  int64_t steps = x->count ? x->shape.dims[ROW] : 0;
  size_t scope = wh_scope_open(call);
  for (int64_t step = 0; step < steps; step++) {
    x = swap_pivot_rows(call, &lu, step);
    wh_tensor_t *row = line(call, x, ROW, step);
    wh_tensor_t *multipliers = wh_loosen(
        call,
        divide_unless_by_zero(call, line(call, x, COLUMN, step), line(call, row, COLUMN, step)), 1);
    wh_tensor_t *below = wh_select(call, is_after(call, x, COLUMN, step),
                                   wh_sub(call, x, wh_mul(call, multipliers, row)),
                                   wh_select(call, is_at(call, x, COLUMN, step), multipliers, x));
    lu.factors = wh_select(call, is_after(call, x, ROW, step), below, x);
    wh_scope_close(call, scope, WH_TENSORS(lu.factors));
  }
  return lu;
}

static wh_tensor_t *signed_product(wh_call_t *call, lu_t lu, wh_tensor_t *x) {
  return wh_fold(call, &wh_fn_mul, x, WH_AXIS(1), wh_promote(call, lu.signs, x->element));
}

static void determinant(wh_call_t *call) {
  lu_t lu = factor_lu(call);
  give_batched(call, signed_product(call, lu, diagonal(call, lu.factors)), 0);
  // The factors depend on the choice of pivots, and so are open where that is close.
  wh_tensor_t *is_open = wh_truth(call, lu.has_close_pivots);
  give_batched(call, wh_open_where(call, lu.factors, is_open), 2);
  give_batched(call, wh_open_where(call, lu.pivots, is_open), 1);
}

static void sign_and_log_determinant(wh_call_t *call) {
  lu_t lu = factor_lu(call);
  wh_tensor_t *pivots = diagonal(call, lu.factors);
  wh_tensor_t *sizes = wh_unary(call, abs, pivots);
  wh_tensor_t *signs =
      divide_unless_by_zero(call, pivots, wh_promote(call, sizes, pivots->element));
  give_batched(call, signed_product(call, lu, signs), 0);
  give_batched(call, wh_sum(call, wh_unary(call, log, sizes), WH_AXIS(1)), 0);
}

// The unit vector, times sqrt(2), of the reflection that clears a column below the diagonal. As in
// LAPACK, it is zero if the column is clear, and else gives the diagonal the opposite sign.
static wh_tensor_t *reflector(wh_call_t *call, wh_tensor_t *r, int64_t step) {
  wh_tensor_t *zero = wh_number(call, r, 0);
  wh_tensor_t *column = line(call, r, COLUMN, step);
  wh_tensor_t *head = line(call, column, ROW, step);
  wh_tensor_t *tail = wh_select(call, is_after(call, r, ROW, step), column, zero);
  wh_tensor_t *is_head = is_at(call, r, ROW, step);
  wh_tensor_t *norm = wh_vector_norm(call, wh_select(call, is_head, head, tail), WH_AXIS(ROW), 2);
  norm = wh_select(call, wh_less(call, head, zero), wh_unary(call, neg, norm), norm);
  wh_tensor_t *normal = wh_select(call, is_head, wh_add(call, head, norm), tail);
  normal =
      wh_div(call, wh_scale(call, normal, M_SQRT2), wh_vector_norm(call, normal, WH_AXIS(ROW), 2));
  return wh_select(call, is_zero(call, wh_vector_norm(call, tail, WH_AXIS(ROW), INFINITY)), zero,
                   normal);
}

static wh_tensor_t *reflect(wh_call_t *call, wh_tensor_t *normal, wh_tensor_t *x) {
  return wh_sub(call, x, wh_mul(call, normal, wh_matmul(call, wh_transposed(call, normal), x)));
}

static void qr(wh_call_t *call) {
  enum { REDUCED, COMPLETE, ONLY_R };
  size_t mode = wh_choice_from(call, "#1", "reduced|complete|r");
  wh_tensor_t *r = matrices(call, 0);
  if (r->element->kind != WH_REAL) wh_unsupported(call, "elements of %s", r->element->name);
  int64_t rows = r->shape.dims[ROW];
  int64_t steps = WH_MIN(rows, r->shape.dims[COLUMN]);
  wh_tensor_t *identity = wh_equal(call, indices(call, r, ROW), wh_iota(call, RANK, COLUMN, rows));
  wh_tensor_t *inverse_q = wh_broadcast(call, wh_promote(call, identity, r->element),
                                        WH_SHAPE(r->shape.dims[BATCH], rows, rows));
  size_t scope = wh_scope_open(call);
  for (int64_t step = 0; step < steps; step++) {
    wh_tensor_t *normal = reflector(call, r, step);
    r = reflect(call, normal, r);
    inverse_q = reflect(call, normal, inverse_q);
    wh_scope_close(call, scope, WH_TENSORS(r, inverse_q));
  }
  int64_t kept = mode == COMPLETE ? rows : steps;
  if (mode == ONLY_R) {
    wh_give(call, wh_tensor_new(call, r->element, WH_SHAPE(0)));
  } else {
    give_batched(call, wh_transposed(call, wh_slice(call, inverse_q, ROW, 0, kept, 1)), 2);
  }
  r = wh_select(call, wh_less(call, indices(call, r, COLUMN), indices(call, r, ROW)),
                wh_number(call, r, 0), r);
  give_batched(call, wh_slice(call, r, ROW, 0, kept, 1), 2);
}

// StableHLO reads one triangle, and leaves the other open, as it does all if there is no factor.
static void cholesky(wh_call_t *call) {
  bool is_lower = wh_int_from(call, "lower", 0);
  wh_tensor_t *x = square_matrices(call);
  if (!is_lower) x = adjoint(call, x);
  int64_t steps = x->count ? x->shape.dims[ROW] : 0;
  size_t scope = wh_scope_open(call);
  for (int64_t step = 0; step < steps; step++) {
    wh_tensor_t *column = line(call, x, COLUMN, step);
    column = wh_div(call, column,
                    wh_loosen(call, wh_unary(call, sqrt, line(call, column, ROW, step)), 1));
    x = wh_select(call, is_after(call, x, COLUMN, step),
                  wh_sub(call, x, wh_mul(call, column, adjoint(call, column))),
                  wh_select(call, is_at(call, x, COLUMN, step), column, x));
    wh_scope_close(call, scope, WH_TENSORS(x));
  }
  x = wh_open_where(call, x, wh_less(call, indices(call, x, ROW), indices(call, x, COLUMN)));
  wh_tensor_t *has_failed =
      wh_largest(call, wh_unary(call, is_nan, wh_unary(call, abs, x)), WH_AXES(ROW, RANK));
  x = wh_open_where(call, x, has_failed);
  give_batched(call, is_lower ? x : adjoint(call, x), 2);
}

// Solves a * x = b by substitution, and reads only one triangle of `a`.
static wh_tensor_t *substitute(wh_call_t *call, wh_tensor_t *a, wh_tensor_t *x, bool is_lower) {
  int64_t size = a->shape.dims[ROW];
  WH_REQUIRE(call, a->shape.dims[BATCH] == x->shape.dims[BATCH] && x->shape.dims[ROW] == size,
             "has operands that do not match");
  bool has_unit_diagonal = wh_int_from(call, "unit_diagonal", 0);
  int64_t steps = x->count ? size : 0;
  size_t scope = wh_scope_open(call);
  for (int64_t step = 0; step < steps; step++) {
    int64_t index = is_lower ? step : size - 1 - step;
    wh_tensor_t *column = line(call, a, COLUMN, index);
    wh_tensor_t *solved = line(call, x, ROW, index);
    if (!has_unit_diagonal)
      solved = wh_loosen(call, wh_div(call, solved, line(call, column, ROW, index)), 1);
    wh_tensor_t *rest = wh_sub(call, x, wh_mul(call, column, solved));
    x = wh_select(call, is_after(call, x, ROW, index), is_lower ? rest : x,
                  wh_select(call, is_at(call, x, ROW, index), solved, is_lower ? x : rest));
    wh_scope_close(call, scope, WH_TENSORS(x));
  }
  return x;
}

static void triangular_solve(wh_call_t *call) {
  enum { AS_IT_IS, TRANSPOSE, ADJOINT };
  size_t form = wh_choice_from(call, "transpose_a", "NO_TRANSPOSE|TRANSPOSE|ADJOINT");
  bool is_lower = wh_int_from(call, "lower", 0) ? form == AS_IT_IS : form != AS_IT_IS;
  wh_tensor_t *a = square_matrices(call);
  wh_tensor_t *b = matrices(call, 1);
  if (form != AS_IT_IS) a = form == ADJOINT ? adjoint(call, a) : wh_transposed(call, a);
  wh_tensor_t *x = wh_int_from(call, "left_side", 0)
                       ? substitute(call, a, b, is_lower)
                       : wh_transposed(call, substitute(call, wh_transposed(call, a),
                                                        wh_transposed(call, b), !is_lower));
  give_batched(call, x, 2);
}

static void trace(wh_call_t *call) {
  wh_tensor_t *x = wh_promote(call, diagonal(call, matrices(call, 0)), wh_result_element(call, 0));
  give_batched(call, wh_sum(call, x, WH_AXIS(1)), 0);
}

static wh_tensor_t *rolled(wh_call_t *call, size_t position, int64_t steps) {
  wh_tensor_t *x = wh_widen(call, wh_factor(call, position));
  size_t axis = wh_axis_from(call, "#2", x->shape.rank, -1);
  WH_REQUIRE(call, x->shape.rank && x->shape.dims[axis] == 3, "needs vectors of three numbers");
  int64_t order[] = {steps, (steps + 1) % 3, (steps + 2) % 3};
  return wh_take_along(call, x, axis, wh_integers(call, order, 3), NULL);
}

static void cross(wh_call_t *call) {
  wh_give(call, wh_sub(call, wh_mul(call, rolled(call, 0, 1), rolled(call, 1, 2)),
                       wh_mul(call, rolled(call, 0, 2), rolled(call, 1, 1))));
}

static void cross_rule(wh_site_t *site) {
  wh_rule_along_axes(site);
  wh_dim_freeze(site, wh_dim_at(site, wh_site_result(site, 0), wh_site_int(site, "#2", -1)));
}

static void triangular_solve_rule(wh_site_t *site) {
  wh_site_tie_letters(site, wh_site_int(site, "left_side", 0) ? "*nn,*nk->*nk" : "*nn,*kn->*kn");
}

// clang-format off
static const wh_op_argument_t stablehlo_cholesky_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"lower", WH_ROLE_OPTION, WH_KIND_BOOL, .is_optional = true}, {0}};

const wh_op_row_t wh_linear_algebra_ops[] = {
    {"onnx.Det", .kernel = determinant, .error_model = WH_COMPOSITE, WH_LETTERS("*nn->*"),
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS, .arguments = wh_unary_arguments},
    {"stablehlo.cholesky", .kernel = cholesky, .error_model = WH_COMPOSITE, WH_LETTERS("*nn->*nn"),
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS | WH_OF_COMPLEX,
     .arguments = stablehlo_cholesky_arguments},
    {"stablehlo.triangular_solve", .kernel = triangular_solve, .error_model = WH_COMPOSITE,
     .shape_rule = triangular_solve_rule, .retyping = WH_TYPES_FLOATS},
    {"torch.aten._linalg_det", .kernel = determinant, .error_model = WH_COMPOSITE,
     WH_LETTERS("*nn->*,*nn,*n"), .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_F32 | WH_OF_F64 | WH_OF_COMPLEX, .arguments = wh_unary_arguments},
    {"torch.aten.linalg_cross", .kernel = cross, .error_model = WH_COMPOSITE,
     .shape_rule = cross_rule, .retyping = WH_TYPES_FLOATS,
     .arguments = WH_ARGUMENTS({"#2", WH_ROLE_AXES})},
    {"torch.aten.linalg_det", .kernel = determinant, .error_model = WH_COMPOSITE,
     WH_LETTERS("*nn->*"), .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_F32 | WH_OF_F64 | WH_OF_COMPLEX, .arguments = wh_unary_arguments},
    {"torch.aten.linalg_qr", .kernel = qr, .error_model = WH_COMPOSITE, WH_LETTERS("*..->?*..,*.."),
     .retyping = WH_TYPES_FLOATS},
    {"torch.aten.linalg_slogdet", .kernel = sign_and_log_determinant, .error_model = WH_COMPOSITE,
     WH_LETTERS("*nn->*,*"), .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_F32 | WH_OF_F64 | WH_OF_COMPLEX, .arguments = wh_unary_arguments},
    {"torch.aten.trace", .kernel = trace, .error_model = WH_COMPOSITE, WH_LETTERS("mn"),
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_TORCH_REALS | WH_OF_COMPLEX,
     .arguments = wh_unary_arguments},
    {0},
};
// clang-format on

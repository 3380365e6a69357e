// oracle/ops/contraction/matmul.c: matrix products, perhaps scaled and with a term added.
#include "oracle/ops/common/allowances.h"
#include "oracle/ops/common/argument_lists.h"
#include "oracle/ops/common/sizes.h"
#include "oracle/ops/common/tensors.h"
#include "oracle/ops/contraction/product.h"
#include "oracle/shapes/site.h"

static void matmul(wh_call_t *call) {
  wh_ignore(call, "precision_config");
  wh_give(call, wh_product(call, wh_factor(call, 0), wh_factor(call, 1)));
}

static void outer(wh_call_t *call) {
  wh_tensor_t *column = wh_unsqueeze(call, wh_of_rank(call, wh_factor(call, 0), 1), WH_AXIS(1));
  wh_give(call, wh_mul(call, column, wh_of_rank(call, wh_factor(call, 1), 1)));
}

// The term may be where the sum starts, and then each of `depth` additions rounds it.
static wh_tensor_t *add_term(wh_call_t *call, wh_tensor_t *product, wh_tensor_t *term,
                             int64_t depth) {
  if (!term) return product;
  return wh_add(call, wh_stored(call, product, 2),
                wh_loosen(call, wh_widen(call, term), wh_summation_ulps(call, product, depth)));
}

static wh_tensor_t *scale_by(wh_call_t *call, wh_tensor_t *x, const char *place) {
  wh_tensor_t *factor = wh_tensor_from(call, place);
  if (!factor ||
      (factor->count == 1 && factor->element->kind != WH_COMPLEX && wh_real_at(factor, 0) == 1))
    return x;
  x = wh_widen(call, x);
  // ONNX scales even integers by a float.
  if (x->element->kind < factor->element->kind) x = wh_promote(call, x, factor->element);
  return wh_stored(call, wh_mul(call, x, wh_promote(call, factor, x->element)), 4);
}

// alpha * product + beta * term. With a beta of zero, even a NaN in the term is dropped.
static void give_scaled_sum(wh_call_t *call, wh_tensor_t *product, int64_t depth, wh_tensor_t *term,
                            const char *alpha, const char *beta) {
  WH_REQUIRE(call,
             !term || wh_shape_equal(wh_broadcast_shapes(call, product->shape, term->shape),
                                     product->shape),
             "the term to add does not broadcast to the product's shape");
  product = scale_by(call, product, alpha);
  if (wh_real_from(call, beta, 1) != 0 && term) {
    term = scale_by(call, term, beta);
    if (product->element->kind < term->element->kind)
      product = wh_promote(call, product, term->element);
    product = add_term(call, product, wh_promote(call, term, product->element), depth);
  }
  wh_give(call, product);
}

static void addmm(wh_call_t *call) {
  wh_tensor_t *a = wh_factor(call, 1);
  give_scaled_sum(call, wh_product(call, a, wh_factor(call, 2)), wh_size_from_end(call, a, 0),
                  wh_operand(call, 0), "#4", "#3");
}

static void addbmm(wh_call_t *call) {
  wh_tensor_t *a = wh_of_rank(call, wh_factor(call, 1), 3);
  wh_tensor_t *b = wh_of_rank(call, wh_factor(call, 2), 3);
  give_scaled_sum(call, wh_contract(call, a, "bmk", b, "bkn", "mn"),
                  wh_shape_count_along(b->shape, WH_AXES(0, 2)), wh_operand(call, 0), "#4", "#3");
}

static void linear(wh_call_t *call) {
  wh_tensor_t *x = wh_factor(call, 0);
  wh_tensor_t *weights = wh_factor(call, 1);
  if (weights->shape.rank != 1) weights = wh_transposed(call, weights);
  wh_give(call, add_term(call, wh_product(call, x, weights), wh_operand_optional(call, 2),
                         wh_size_from_end(call, x, 0)));
}

// ONNX Runtime's FusedMatMul can also move the first axis to just before the last.
static wh_tensor_t *oriented(wh_call_t *call, size_t position, const char *transposes,
                             const char *moves_batch) {
  wh_tensor_t *x = wh_factor(call, position);
  if (wh_int_from(call, moves_batch, 0) && x->shape.rank > 2)
    x = wh_move_axis(call, x, 0, x->shape.rank - 2);
  return wh_int_from(call, transposes, 0) && x->shape.rank > 1 ? wh_transposed(call, x) : x;
}

static void gemm(wh_call_t *call) {
  wh_ignore(call, "broadcast");
  wh_tensor_t *a = oriented(call, 0, "transA", "transBatchA");
  wh_tensor_t *b = oriented(call, 1, "transB", "transBatchB");
  give_scaled_sum(call, wh_product(call, a, b), wh_size_from_end(call, a, 0),
                  wh_operand_optional(call, 2), "alpha", "beta");
}

static void gemm_rule(wh_site_t *site) {
  wh_site_require(site,
                  !wh_site_int(site, "transBatchA", 0) && !wh_site_int(site, "transBatchB", 0));
  const char *letters = wh_string_format(site->arena, "*%s,*%s,?mn->*mn",
                                         wh_site_int(site, "transA", 0) ? "km" : "mk",
                                         wh_site_int(site, "transB", 0) ? "nk" : "kn");
  if (wh_site_result(site, 0).rank == 2) letters = wh_string_replace(site->arena, letters, "*", "");
  wh_site_tie_letters(site, letters);
}

// clang-format off
static const wh_op_argument_t onnx_gemm_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"#2", WH_ROLE_DATA, WH_KIND_TENSOR, .is_optional = true},
    {"alpha", WH_ROLE_COEFFICIENT, WH_KIND_FLOAT, .is_optional = true},
    {"beta", WH_ROLE_COEFFICIENT, WH_KIND_FLOAT, .is_optional = true},
    {"transA", WH_ROLE_OPTION, WH_KIND_BOOL, .is_optional = true},
    {"transB", WH_ROLE_OPTION, WH_KIND_BOOL, .is_optional = true}, {0}};
static const wh_op_argument_t stablehlo_dot_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_DATA, WH_KIND_TENSOR},
    WH_HINT("precision_config"), {0}};
static const wh_op_argument_t aten_addbmm_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"#2", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#3", WH_ROLE_COEFFICIENT, WH_KIND_NUMBER},
    {"#4", WH_ROLE_COEFFICIENT, WH_KIND_NUMBER}, {0}};
static const wh_op_argument_t aten_linear_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"#2", WH_ROLE_BIAS, WH_KIND_TENSOR, .is_optional = true}, {0}};

const wh_op_row_t wh_matmul_ops[] = {
    {"onnx.FusedMatMul", .kernel = gemm, .error_model = WH_DOT_PRODUCT, .shape_rule = gemm_rule,
     .retyping = WH_TYPES_FLOATS},
    {"onnx.Gemm", .kernel = gemm, .error_model = WH_DOT_PRODUCT, .shape_rule = gemm_rule,
     .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_I32 | WH_OF_I64 | WH_OF_U32 | WH_OF_U64 | WH_OF_FLOATS,
     .arguments = onnx_gemm_arguments},
    {"onnx.MatMul", .kernel = matmul, .error_model = WH_DOT_PRODUCT, WH_LETTERS(WH_MATMUL_LETTERS),
     .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_I32 | WH_OF_I64 | WH_OF_U32 | WH_OF_U64 | WH_OF_FLOATS,
     .arguments = wh_binary_arguments},
    {"stablehlo.dot", .kernel = matmul, .error_model = WH_DOT_PRODUCT,
     WH_LETTERS("mk,kn->mn|mk,k->m|k,kn->n|k,k"), .retyping = WH_TYPES_ANY, .elements = WH_OF_ALL,
     .arguments = stablehlo_dot_arguments},
    {"torch.aten._int_mm", .kernel = matmul, .error_model = WH_DOT_PRODUCT,
     WH_LETTERS("mk,kn->mn")},
    {"torch.aten.addbmm", .kernel = addbmm, .error_model = WH_DOT_PRODUCT,
     WH_LETTERS("?mn,bmk,bkn->mn"), .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_TORCH_REALS | WH_OF_COMPLEX, .arguments = aten_addbmm_arguments},
    {"torch.aten.addmm", .kernel = addmm, .error_model = WH_DOT_PRODUCT,
     WH_LETTERS("?mn,mk,kn->mn"), .retyping = WH_TYPES_FLOATS, .traits.is_row_major = true,
     .elements = WH_OF_TORCH_REALS | WH_OF_COMPLEX, .arguments = aten_addbmm_arguments},
    {"torch.aten.addmv", .kernel = addmm, .error_model = WH_DOT_PRODUCT, WH_LETTERS("?m,mk,k->m"),
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_TORCH_REALS | WH_OF_COMPLEX,
     .arguments = aten_addbmm_arguments},
    {"torch.aten.baddbmm", .kernel = addmm, .error_model = WH_DOT_PRODUCT,
     WH_LETTERS("?bmn,bmk,bkn->bmn"), .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_TORCH_REALS | WH_OF_COMPLEX, .arguments = aten_addbmm_arguments},
    {"torch.aten.bmm", .kernel = matmul, .error_model = WH_DOT_PRODUCT, WH_LETTERS("bmk,bkn->bmn"),
     .retyping = WH_TYPES_FLOATS, .traits.is_row_major = true,
     .elements = WH_OF_TORCH_REALS | WH_OF_COMPLEX, .arguments = wh_binary_arguments},
    {"torch.aten.dot", .kernel = matmul, .error_model = WH_DOT_PRODUCT, WH_LETTERS("k,k"),
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_TORCH_REALS | WH_OF_COMPLEX,
     .arguments = wh_binary_arguments},
    {"torch.aten.linear", .kernel = linear, .error_model = WH_DOT_PRODUCT,
     WH_LETTERS("*mk,nk,?n->*mn|k,nk,?n->n"), .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_TORCH_REALS | WH_OF_COMPLEX, .arguments = aten_linear_arguments},
    {"torch.aten.matmul", .kernel = matmul, .error_model = WH_DOT_PRODUCT,
     WH_LETTERS(WH_MATMUL_LETTERS), .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_TORCH_REALS | WH_OF_COMPLEX, .arguments = wh_binary_arguments},
    {"torch.aten.mm", .kernel = matmul, .error_model = WH_DOT_PRODUCT, WH_LETTERS("mk,kn->mn"),
     .retyping = WH_TYPES_FLOATS, .traits.is_row_major = true,
     .elements = WH_OF_TORCH_REALS | WH_OF_COMPLEX, .arguments = wh_binary_arguments},
    {"torch.aten.mv", .kernel = matmul, .error_model = WH_DOT_PRODUCT, WH_LETTERS("mk,k->m"),
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_TORCH_REALS | WH_OF_COMPLEX,
     .arguments = wh_binary_arguments},
    {"torch.aten.outer", .kernel = outer, .error_model = WH_DOT_PRODUCT, WH_LETTERS("m,n->mn"),
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL, .arguments = wh_binary_arguments},
    {0},
};
// clang-format on

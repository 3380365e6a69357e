// oracle/ops/contraction/attention.c: the steps of attention, and PyTorch's op.
#include "oracle/ops/contraction/attention.h"

#include "oracle/ops/common/allowances.h"
#include "oracle/ops/common/sizes.h"
#include "oracle/ops/common/tensors.h"
#include "oracle/shapes/site.h"

wh_tensor_t *wh_scaled_queries(wh_call_t *call, wh_tensor_t *queries, double scale) {
  // The scale is rounded too, and so is its product with log2(e) for the sake of exp2.
  return wh_widen(call, wh_loosen(call, wh_scale(call, queries, scale), 3));
}

wh_tensor_t *wh_narrowed_weights(wh_call_t *call, wh_tensor_t *weights, const wh_tensor_t *values) {
  return wh_loosen(call, wh_promote(call, weights, values->element), 1);
}

double wh_default_attention_scale(wh_call_t *call, const wh_tensor_t *queries) {
  return 1 / sqrt((double)wh_size_from_end(call, queries, 0));
}

wh_tensor_t *wh_share_heads(wh_call_t *call, wh_tensor_t *x, const wh_tensor_t *queries) {
  int64_t heads = wh_size_from_end(call, x, 2);
  int64_t wanted = wh_size_from_end(call, queries, 2);
  if (heads == wanted) return x;
  WH_REQUIRE(call, heads > 0 && wanted % heads == 0, "cannot share %lld heads among %lld",
             (long long)heads, (long long)wanted);
  wh_tensor_t *sources =
      wh_div(call, wh_iota(call, 1, 0, wanted), wh_integer(call, wanted ? wanted / heads : 1));
  return wh_take_along(call, x, x->shape.rank - 3, sources, NULL);
}

wh_tensor_t *wh_attention_scores(wh_call_t *call, wh_tensor_t *queries, wh_tensor_t *keys,
                                 double scale) {
  return wh_matmul(call, wh_scaled_queries(call, queries, scale), wh_transposed(call, keys));
}

wh_tensor_t *wh_mask_scores(wh_call_t *call, wh_tensor_t *scores, wh_tensor_t *mask) {
  if (!mask || mask->element->kind != WH_INTEGER) return wh_add_optional(call, scores, mask);
  return wh_select(call, wh_promote(call, mask, WH_BOOL), scores,
                   wh_number(call, scores, -INFINITY));
}

wh_tensor_t *wh_key_distances(wh_call_t *call, const wh_tensor_t *scores, wh_tensor_t *offset) {
  wh_tensor_t *queries = wh_iota(call, 2, 0, wh_size_from_end(call, scores, 1));
  return wh_sub(call, wh_iota(call, 2, 1, wh_size_from_end(call, scores, 0)),
                wh_add(call, queries, offset));
}

wh_tensor_t *wh_mask_future(wh_call_t *call, wh_tensor_t *scores, wh_tensor_t *offset) {
  wh_tensor_t *distances = wh_key_distances(call, scores, offset);
  return wh_mask_scores(call, scores, wh_at_most(call, distances, wh_integer(call, 0)));
}

wh_tensor_t *wh_attention_weights(wh_call_t *call, wh_tensor_t *scores) {
  return wh_safe_softmax(call, scores, WH_AXIS(scores->shape.rank - 1));
}

wh_tensor_t *wh_weigh_values(wh_call_t *call, wh_tensor_t *weights, wh_tensor_t *values) {
  return wh_matmul(call, wh_widen(call, wh_narrowed_weights(call, weights, values)), values);
}

static void torch_attention(wh_call_t *call) {
  if (wh_real_from(call, wh_place(call, WH_ROLE_DROPOUT), 0) != 0) wh_unsupported(call, "dropout");
  wh_tensor_t *queries = wh_operand(call, 0);
  wh_tensor_t *keys = wh_operand_packed(call, 1);
  wh_tensor_t *values = wh_operand_packed(call, 2);
  // An op with no such flag always shares them.
  const char *shares_heads = wh_place(call, WH_ROLE_SHARES_HEADS);
  if (!shares_heads || wh_int_from(call, shares_heads, 0)) {
    keys = wh_share_heads(call, keys, queries);
    values = wh_share_heads(call, values, queries);
  }
  double scale = wh_real_from(call, "#6", wh_default_attention_scale(call, queries));
  wh_tensor_t *scores = wh_mask_scores(call, wh_attention_scores(call, queries, keys, scale),
                                       wh_tensor_from(call, wh_place(call, WH_ROLE_MASK)));
  if (wh_int_from(call, wh_place(call, WH_ROLE_IS_CAUSAL), 0))
    scores = wh_mask_future(call, scores, wh_integer(call, 0));
  wh_give(call, wh_weigh_values(call, wh_attention_weights(call, scores), values));
  if (call->op->results.count < 2) return;
  wh_axes_t last = WH_AXIS(scores->shape.rank - 1);
  wh_tensor_t *log_total = wh_squeeze(call, wh_log_sum_exp(call, scores, last), last);
  wh_tensor_t *is_masked = wh_equal(call, log_total, wh_number(call, scores, -INFINITY));
  wh_give(call, wh_open_where(call, log_total, is_masked));
}

// clang-format off
static const wh_op_argument_t aten_flash_attention_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"#2", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#3", WH_ROLE_DROPOUT, WH_KIND_FLOAT},
    {"#4", WH_ROLE_IS_CAUSAL, WH_KIND_BOOL},
    {"#5", WH_ROLE_MASK, WH_KIND_TENSOR, .is_optional = true},
    {"#6", WH_ROLE_COEFFICIENT, WH_KIND_FLOAT, .is_optional = true}, {0}};
static const wh_op_argument_t aten_scaled_dot_product_attention_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"#2", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#3", WH_ROLE_MASK, WH_KIND_TENSOR, .is_optional = true},
    {"#4", WH_ROLE_DROPOUT, WH_KIND_FLOAT}, {"#5", WH_ROLE_IS_CAUSAL, WH_KIND_BOOL},
    {"#6", WH_ROLE_COEFFICIENT, WH_KIND_FLOAT, .is_optional = true},
    {"#7", WH_ROLE_SHARES_HEADS, WH_KIND_BOOL}, {0}};

const wh_op_row_t wh_attention_ops[] = {
    {"torch.aten._scaled_dot_product_flash_attention_for_cpu", .kernel = torch_attention,
     .error_model = WH_COMPOSITE, WH_LETTERS("bhle,bhse,bhsv,?,?,?bhls->bhlv,bhl"),
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS,
     .arguments = aten_flash_attention_arguments},
    {"torch.aten.scaled_dot_product_attention", .kernel = torch_attention,
     .error_model = WH_COMPOSITE, WH_LETTERS("bhle,bhse,bhsv,?bhls->bhlv|hle,hse,hsv,?hls->hlv"),
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS,
     .arguments = aten_scaled_dot_product_attention_arguments},
    {0},
};
// clang-format on

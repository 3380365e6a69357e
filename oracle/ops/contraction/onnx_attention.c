// oracle/ops/contraction/onnx_attention.c: attention with caches, and rotary embedding, in ONNX.
#include "oracle/ops/common/allowances.h"
#include "oracle/ops/common/reading.h"
#include "oracle/ops/common/sizes.h"
#include "oracle/ops/common/tensors.h"
#include "oracle/ops/contraction/attention.h"
#include "oracle/shapes/site.h"

enum { BATCH, HEAD, POSITION, FEATURE, RANK };

// From [batch, position, head * feature], unless the heads are apart already.
static wh_tensor_t *split_heads(wh_call_t *call, wh_tensor_t *x, int64_t heads) {
  if (x->shape.rank == RANK) return x;
  const int64_t *dims = wh_of_rank(call, x, 3)->shape.dims;
  WH_REQUIRE(call, heads > 0, "needs a number of heads");
  x = wh_reshape(call, x, WH_SHAPE(dims[0], dims[1], heads, dims[2] / heads));
  return wh_move_axis(call, x, POSITION, HEAD);
}

static void give_heads_like_input(wh_call_t *call, wh_tensor_t *x) {
  const int64_t *dims = wh_of_rank(call, x, RANK)->shape.dims;
  wh_shape_t joined = WH_SHAPE(dims[BATCH], dims[POSITION],
                               wh_shape_count_along(x->shape, WH_AXIS(HEAD) | WH_AXIS(FEATURE)));
  bool is_split = wh_operand_packed(call, 0)->shape.rank == RANK;
  wh_give(call, is_split ? x : wh_reshape(call, wh_move_axis(call, x, HEAD, POSITION), joined));
}

static wh_tensor_t *per_batch(wh_call_t *call, wh_tensor_t *numbers) {
  return wh_reshape(call, wh_promote(call, numbers, WH_I64), WH_SHAPE(numbers->count, 1, 1, 1));
}

// The cosines and sines of the angles by which pairs of features turn.
typedef struct {
  wh_tensor_t *cosines;  // [batch, position, pair], or [position, pair] to look positions up in.
  wh_tensor_t *sines;
  wh_tensor_t *positions;  // [batch, position], or NULL.
  int64_t pairs;
  bool is_interleaved;  // A pair is two neighbours, not one feature from each half.
} rotation_t;

static wh_tensor_t *rotation_factors(wh_call_t *call, rotation_t rotation, wh_tensor_t *table) {
  if (rotation.positions) table = wh_take_along(call, table, 0, rotation.positions, NULL);
  table = wh_slice(call, wh_of_rank(call, table, 3), 2, 0, rotation.pairs, 1);
  return wh_unsqueeze(call, table, WH_AXIS(HEAD));
}

static wh_tensor_t *rotate(wh_call_t *call, wh_tensor_t *x, rotation_t rotation) {
  int64_t pairs = rotation.pairs;
  WH_REQUIRE(call, pairs > 0 && pairs <= x->shape.dims[FEATURE] / 2, "cannot rotate %lld pairs",
             (long long)pairs);
  wh_tensor_t *cosines = rotation_factors(call, rotation, rotation.cosines);
  wh_tensor_t *sines = rotation_factors(call, rotation, rotation.sines);
  wh_layout_t firsts = wh_layout_row_major(x->shape);
  firsts.shape.dims[FEATURE] = pairs;
  firsts.strides[FEATURE] = rotation.is_interleaved ? 2 : 1;
  wh_layout_t seconds = firsts;
  seconds.offset = rotation.is_interleaved ? 1 : pairs;
  wh_tensor_t *a = wh_view(call, x, firsts);
  wh_tensor_t *b = wh_view(call, x, seconds);
  x = wh_overwrite(call, x, firsts, wh_sub(call, wh_mul(call, a, cosines), wh_mul(call, b, sines)));
  return wh_overwrite(call, x, seconds,
                      wh_add(call, wh_mul(call, a, sines), wh_mul(call, b, cosines)));
}

// ONNX has the positions last. ONNX Runtime has them second, where one number is the first of them.
static void rotary_embedding(wh_call_t *call) {
  if (wh_int_from(call, "is_packed_batching", 0)) wh_unsupported(call, "is_packed_batching");
  if (wh_real_from(call, "scale", 1) != 1) wh_unsupported(call, "a scale");
  bool is_runtimes = wh_operand_packed(call, 1)->element->kind == WH_INTEGER;
  rotation_t rotation = {
      wh_operand_packed(call, is_runtimes ? 2 : 1), wh_operand_packed(call, is_runtimes ? 3 : 2),
      wh_operand_optional(call, is_runtimes ? 1 : 3),
      wh_int_from(call, "rotary_embedding_dim", 0) / 2, wh_int_from(call, "interleaved", 0)};
  if (rotation.pairs == 0) rotation.pairs = wh_size_from_end(call, rotation.cosines, 0);
  wh_tensor_t *x = wh_operand(call, 0);
  int64_t heads = wh_int_from(call, "num_heads", 0);
  if (heads == 0 && rotation.pairs > 0) heads = wh_size_from_end(call, x, 0) / 2 / rotation.pairs;
  x = split_heads(call, x, heads);
  if (is_runtimes && rotation.positions->count == 1)
    rotation.positions =
        wh_add(call, rotation.positions, wh_iota(call, 2, 1, x->shape.dims[POSITION]));
  give_heads_like_input(call, rotate(call, x, rotation));
}

static wh_tensor_t *scores_of(wh_call_t *call, wh_tensor_t *queries, wh_tensor_t *keys) {
  // To ONNX Runtime, zero asks for the default.
  double scale = wh_real_from(call, "scale", 0);
  return wh_attention_scores(call, queries, wh_share_heads(call, keys, queries),
                             scale != 0 ? scale : wh_default_attention_scale(call, queries));
}

static wh_tensor_t *capped(wh_call_t *call, wh_tensor_t *scores) {
  double cap = wh_real_from(call, "softcap", 0);
  if (cap <= 0) return scores;
  return wh_scale(call, wh_unary(call, tanh, wh_div(call, scores, wh_number(call, scores, cap))),
                  cap);
}

static wh_tensor_t *after_past(wh_call_t *call, wh_tensor_t *past, wh_tensor_t *x) {
  return past ? wh_concat(call, WH_TENSORS(past, x), POSITION) : x;
}

// A mask that is too short hides the keys after it.
static wh_tensor_t *padded_mask(wh_call_t *call, wh_tensor_t *mask, int64_t keys) {
  if (!mask || mask->shape.rank == 0) return mask;
  int64_t high[WH_MAX_RANK] = {0};
  high[mask->shape.rank - 1] = WH_MAX(0, keys - wh_size_from_end(call, mask, 0));
  double hidden = mask->element->kind == WH_INTEGER ? 0 : -INFINITY;
  return wh_pad(call, mask, NULL, high, NULL, wh_number(call, mask, hidden));
}

static wh_tensor_t *mask_by_distance(wh_call_t *call, wh_tensor_t *scores, wh_tensor_t *offset) {
  int64_t behind = wh_int_from(call, "left_window_size", -1);
  int64_t ahead = wh_int_from(call, "right_window_size", -1);
  if (wh_int_from(call, "is_causal", 0)) ahead = 0;
  wh_tensor_t *distances = wh_key_distances(call, scores, offset);
  if (behind >= 0)
    scores = wh_mask_scores(call, scores, wh_at_most(call, wh_integer(call, -behind), distances));
  if (ahead >= 0)
    scores = wh_mask_scores(call, scores, wh_at_most(call, distances, wh_integer(call, ahead)));
  return scores;
}

// The queries follow the past, or else are the last of each batch's keys that are no padding.
static wh_tensor_t *apply_masks(wh_call_t *call, wh_tensor_t *scores) {
  int64_t keys = wh_size_from_end(call, scores, 0);
  scores = wh_mask_scores(call, scores, padded_mask(call, wh_operand_optional(call, 3), keys));
  wh_tensor_t *past = wh_operand_optional(call, 4);
  wh_tensor_t *offset = wh_integer(call, past ? wh_size_from_end(call, past, 1) : 0);
  if (wh_has(call, "#6")) {
    wh_tensor_t *lengths = per_batch(call, wh_operand(call, 6));
    scores = wh_mask_scores(call, scores, wh_less(call, wh_iota(call, 1, 0, keys), lengths));
    offset = wh_sub(call, lengths, wh_integer(call, wh_size_from_end(call, scores, 1)));
  }
  return mask_by_distance(call, scores, offset);
}

static void attention(wh_call_t *call) {
  if (wh_has(call, "num_heads")) wh_unsupported(call, "ONNX Runtime's op of this name");
  int64_t key_heads = wh_int_from(call, "kv_num_heads", 0);
  wh_tensor_t *queries =
      split_heads(call, wh_operand(call, 0), wh_int_from(call, "q_num_heads", 0));
  wh_tensor_t *keys = after_past(call, wh_operand_optional(call, 4),
                                 split_heads(call, wh_operand(call, 1), key_heads));
  wh_tensor_t *values = after_past(call, wh_operand_optional(call, 5),
                                   split_heads(call, wh_operand(call, 2), key_heads));
  wh_tensor_t *stages[4] = {scores_of(call, queries, keys)};
  stages[1] = capped(call, stages[0]);
  stages[2] = apply_masks(call, stages[1]);
  const wh_element_t *precision = wh_onnx_float_from(call, "softmax_precision", stages[2]->element);
  stages[3] = wh_attention_weights(call, wh_promote(call, stages[2], precision));
  give_heads_like_input(call,
                        wh_weigh_values(call, stages[3], wh_share_heads(call, values, queries)));
  wh_give(call, keys);
  wh_give(call, values);
  int64_t shown = wh_int_from(call, "qk_matmul_output_mode", 0);
  if (shown < 0 || shown > 3) wh_unsupported(call, "qk_matmul_output_mode %lld", (long long)shown);
  wh_give(call, stages[shown]);
}

// ONNX Runtime's GroupQueryAttention.

// The queries, keys or values, which may all lie in the first operand.
static wh_tensor_t *grouped_operand(wh_call_t *call, size_t position) {
  int64_t heads = wh_int_from(call, "num_heads", 0);
  int64_t key_heads = wh_int_from(call, "kv_num_heads", 0);
  WH_REQUIRE(call, key_heads > 0 && key_heads <= heads && heads <= INT32_MAX,
             "needs num_heads, and no more kv_num_heads");
  int64_t count = position == 0 ? heads : key_heads;
  if (wh_has(call, "#1")) return split_heads(call, wh_operand(call, position), count);
  int64_t first = position == 0 ? 0 : heads + (position == 1 ? 0 : key_heads);
  wh_tensor_t *all = split_heads(call, wh_operand(call, 0), heads + 2 * key_heads);
  return wh_slice(call, all, HEAD, first, count, 1);
}

// Each batch has `filled` entries of the past, then the new ones, and then zeros.
static wh_tensor_t *extend_cache(wh_call_t *call, wh_tensor_t *past, wh_tensor_t *x,
                                 wh_tensor_t *filled, int64_t total) {
  wh_tensor_t *both = after_past(call, past, x);
  int64_t capacity = both->shape.dims[POSITION] - x->shape.dims[POSITION];
  wh_tensor_t *indices[RANK];
  for (size_t axis = 0; axis < RANK; axis++)
    indices[axis] =
        wh_iota(call, RANK, axis, axis == POSITION ? WH_MAX(total, capacity) : x->shape.dims[axis]);
  wh_tensor_t *slots = indices[POSITION];
  wh_tensor_t *in_new = wh_add(call, wh_sub(call, slots, filled), wh_integer(call, capacity));
  indices[POSITION] = wh_select(call, wh_less(call, slots, filled), slots, in_new);
  return wh_take(call, both, wh_positions(call, both->shape, (wh_tensors_t){indices, RANK}),
                 wh_number(call, x, 0));
}

static wh_tensor_t *rotate_if_asked(wh_call_t *call, wh_tensor_t *x, wh_tensor_t *filled) {
  bool is_interleaved = wh_int_from(call, "rotary_interleaved", 0);
  if (!wh_int_from(call, "do_rotary", 0)) return x;
  wh_tensor_t *positions = wh_add(call, wh_reshape(call, filled, WH_SHAPE(filled->count, 1)),
                                  wh_iota(call, 2, 1, x->shape.dims[POSITION]));
  wh_tensor_t *cosines = wh_operand_packed(call, 7);
  return rotate(call, x,
                (rotation_t){cosines, wh_operand_packed(call, 8), positions,
                             wh_size_from_end(call, cosines, 0), is_interleaved});
}

static void group_query_attention(wh_call_t *call) {
  if (wh_int_from(call, "local_window_size", -1) > 0) wh_unsupported(call, "local_window_size");
  if (wh_int_from(call, "smooth_softmax", 0) > 0) wh_unsupported(call, "smooth_softmax");
  for (size_t i = 9; i < call->op->operands.count; i++) {
    if (wh_operand_optional(call, i)) wh_unsupported(call, "operand %zu", i);
  }
  wh_tensor_t *queries = grouped_operand(call, 0);
  int64_t count = queries->shape.dims[POSITION];
  int64_t total = wh_int_from(call, "#6", 0);
  // `seqlens_k` holds each batch's last position. A first prompt starts at zero, however padded.
  wh_tensor_t *last = per_batch(call, wh_operand(call, 5));
  wh_tensor_t *filled =
      total == count ? wh_integer(call, 0) : wh_sub(call, last, wh_integer(call, count - 1));
  wh_tensor_t *keys =
      extend_cache(call, wh_operand_optional(call, 3),
                   rotate_if_asked(call, grouped_operand(call, 1), filled), filled, total);
  wh_tensor_t *values =
      extend_cache(call, wh_operand_optional(call, 4), grouped_operand(call, 2), filled, total);
  wh_tensor_t *scores = capped(call, scores_of(call, rotate_if_asked(call, queries, filled), keys));
  wh_tensor_t *weights = wh_attention_weights(call, wh_mask_future(call, scores, filled));
  wh_tensor_t *result = wh_weigh_values(call, weights, wh_share_heads(call, values, queries));
  wh_tensor_t *positions = wh_add(call, wh_iota(call, RANK, POSITION, count), filled);
  give_heads_like_input(call, wh_open_where(call, result, wh_less(call, last, positions)));
  wh_tensor_t *is_unused =
      wh_less(call, last, wh_iota(call, RANK, POSITION, keys->shape.dims[POSITION]));
  wh_give(call, wh_open_where(call, keys, is_unused));
  wh_give(call, wh_open_where(call, values, is_unused));
}

static void rotary_rule(wh_site_t *site) {
  wh_dims_t input = wh_site_operand(site, 0);
  wh_dim_t batch = wh_dim_at(site, input, BATCH);
  wh_dim_keep_axis(site, batch);
  wh_dim_equal(site, batch, wh_dim_at(site, wh_site_result(site, 0), BATCH));
  for (size_t i = 1; i < site->op->operands.count; i++) {
    wh_dims_t dims = wh_site_operand(site, i);
    wh_shaped_t type;
    bool has_positions = dims.rank == 2 &&
                         wh_type_decode(site->op->operands.items[i]->type, &type) &&
                         !wh_type_is_float(type.element);
    if (dims.rank == 3 || has_positions) wh_dim_broadcast(site, dims.first, batch);
  }
}

// Only the batch is free, since attributes and caches fix the rest.

// clang-format off
const wh_op_row_t wh_onnx_attention_ops[] = {
    {"onnx.Attention", .kernel = attention, .error_model = WH_COMPOSITE,
     WH_LETTERS("b...,b...,b...,?b...,?b...,?b...,?b->b...,?b...,?b...,?b...|"
                "b..,b..,b..,?b...,?b...,?b...,?b->b..,?b...,?b...,?b..."),
     .retyping = WH_TYPES_FLOATS},
    {"onnx.GroupQueryAttention", .kernel = group_query_attention, .error_model = WH_COMPOSITE,
     WH_LETTERS("b..,?b..,?b..,?b...,?b...,b->b..,?b...,?b..."), .retyping = WH_TYPES_FLOATS},
    {"onnx.RotaryEmbedding", .kernel = rotary_embedding, .error_model = WH_COMPOSITE,
     .shape_rule = rotary_rule, .retyping = WH_TYPES_FLOATS},
    {0},
};
// clang-format on

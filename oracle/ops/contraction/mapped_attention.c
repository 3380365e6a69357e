// oracle/ops/contraction/mapped_attention.c: attention in tm_tensor, and by IREE's indexing maps.
#include <string.h>

#include "oracle/ops/common/allowances.h"
#include "oracle/ops/common/reading.h"
#include "oracle/ops/contraction/attention.h"
#include "oracle/shapes/site.h"

enum { QUERIES, KEYS, VALUES, SCALE, MASK };

// A letter for each axis of each operand, from its indexing map. The scale had no map at first, and
// before that no operand had. Empty if a map does more than pick loops.
static wh_strings_t operand_letters(wh_arena_t *arena, wh_strings_t maps, size_t operand_count,
                                    bool transposes_values) {
  wh_strings_t all = {0};
  if (maps.count == 0 && operand_count == 5) {
    return wh_strings_copy(arena,
                           WH_STRINGS("bmk", "bsk", transposes_values ? "bns" : "bsn", "", "bmn"));
  }
  for (size_t i = 0; i < maps.count; i++) {
    size_t loops;
    wh_ints_t picked;
    uint32_t mixed;
    if (!wh_attr_read_map(arena, maps.items[i], &loops, &picked, &mixed) || loops > 26)
      return (wh_strings_t){0};
    char *letters = WH_NEW(arena, char, picked.count + 1);
    for (size_t axis = 0; axis < picked.count; axis++) {
      if (picked.items[axis] < 0) return (wh_strings_t){0};
      letters[axis] = (char)('a' + picked.items[axis]);
    }
    if (i == SCALE && maps.count < operand_count) WH_PUSH(arena, all, "");
    WH_PUSH(arena, all, letters);
  }
  return all.count == operand_count ? all : (wh_strings_t){0};
}

typedef struct {
  wh_strings_t operands;
  size_t output;       // The position of the first operand that is written to.
  const char *scores;  // Its last axes are those of `summed`.
  const char *rows;    // Its other axes.
  wh_axes_t summed;
} letters_t;

static letters_t read_letters(wh_call_t *call, size_t outputs) {
  wh_ignore(call, "decomposition_config");
  size_t count = call->op->operands.count;
  letters_t letters = {operand_letters(call->arena, wh_attr_items(call, "indexing_maps"), count,
                                       wh_int_from(call, "transpose_v", 0)),
                       count - outputs};
  if (letters.operands.count < MASK + outputs || letters.output > MASK + 1)
    wh_unsupported(call, "these operands and indexing maps");
  const char *const *of = letters.operands.items;
  char rows[27] = "";
  char summed[27] = "";
  for (int letter = 'a'; letter <= 'z'; letter++) {
    bool is_kept = strchr(of[letters.output], letter);
    bool is_scored = strchr(of[QUERIES], letter) || strchr(of[KEYS], letter);
    if (is_scored && is_kept) rows[strlen(rows)] = (char)letter;
    if (is_scored && !is_kept && strchr(of[VALUES], letter)) summed[strlen(summed)] = (char)letter;
  }
  letters.rows = wh_string_copy(call->arena, wh_text_of(rows));
  letters.scores = wh_string_format(call->arena, "%s%s", rows, summed);
  letters.summed = WH_AXES(strlen(rows), strlen(letters.scores));
  return letters;
}

// The body, where there is one, changes each score before the mask does.
static wh_tensor_t *mapped_scores(wh_call_t *call, letters_t letters) {
  const char *const *of = letters.operands.items;
  wh_tensor_t *queries =
      wh_mul(call, wh_scaled_queries(call, wh_operand(call, QUERIES), 1), wh_operand(call, SCALE));
  wh_tensor_t *scores = wh_contract(call, queries, of[QUERIES], wh_operand_packed(call, KEYS),
                                    of[KEYS], letters.scores);
  if (wh_op_body(call->op)) {
    wh_tensor_t *changed = wh_run_body(call, WH_TENSORS(scores));
    scores = wh_broadcast(call, wh_widen(call, changed), scores->shape);
  }
  if (letters.output == MASK) return scores;
  return wh_mask_scores(call, scores,
                        wh_align(call, wh_operand(call, MASK), of[MASK], letters.scores));
}

// This sum may be kept in the result's own type.
static wh_tensor_t *mapped_product(wh_call_t *call, letters_t letters, wh_tensor_t *weights) {
  weights = wh_narrowed_weights(call, weights, wh_operand_packed(call, VALUES));
  return wh_contract(call, wh_promote(call, weights, wh_result_element(call, 0)), letters.scores,
                     wh_factor(call, VALUES), letters.operands.items[VALUES],
                     letters.operands.items[letters.output]);
}

// Releases differ on a query whose keys are all masked: it gives NaN or zero.
static wh_tensor_t *is_wholly_masked(wh_call_t *call, wh_tensor_t *scores, wh_axes_t keys) {
  return wh_equal(call, wh_largest(call, scores, keys), wh_number(call, scores, -INFINITY));
}

static void attention(wh_call_t *call) {
  letters_t letters = read_letters(call, 1);
  wh_tensor_t *scores = mapped_scores(call, letters);
  wh_tensor_t *result =
      mapped_product(call, letters, wh_safe_softmax(call, scores, letters.summed));
  wh_tensor_t *is_open =
      wh_squeeze(call, is_wholly_masked(call, scores, letters.summed), letters.summed);
  const char *output = letters.operands.items[letters.output];
  wh_give(call, wh_open_where(call, result, wh_align(call, is_open, letters.rows, output)));
}

// Carries on from a weighted sum, the largest score and the total weight, and does not divide.
static void online_attention(wh_call_t *call) {
  letters_t letters = read_letters(call, 3);
  if (wh_operand_packed(call, QUERIES)->element->bits <= 8) wh_unsupported(call, "8-bit queries");
  const char *const *outputs = letters.operands.items + letters.output;
  const char *config = wh_attr_text(call, "decomposition_config");
  // The largest score is kept as a power of two, unless told otherwise.
  double unit = config && strstr(config, "use_exp2 = false") ? 1 : M_LN2;
  wh_tensor_t *scores = wh_scale(call, mapped_scores(call, letters), 1 / unit);
  wh_tensor_t *old_peak =
      wh_align(call, wh_operand(call, letters.output + 1), outputs[1], letters.scores);
  wh_tensor_t *peak = wh_max(call, old_peak, wh_largest(call, scores, letters.summed));
  wh_tensor_t *weights = wh_unary(call, exp, wh_scale(call, wh_sub(call, scores, peak), unit));
  wh_tensor_t *decay = wh_unary(call, exp, wh_scale(call, wh_sub(call, old_peak, peak), unit));
  decay = wh_squeeze(call, decay, letters.summed);
  wh_tensor_t *kept = wh_mul(call, wh_operand(call, letters.output),
                             wh_align(call, decay, letters.rows, outputs[0]));
  wh_give(call, wh_add(call, kept, mapped_product(call, letters, weights)));
  wh_give(call, wh_align(call, wh_squeeze(call, peak, letters.summed), letters.rows, outputs[1]));
  kept = wh_mul(call, wh_operand(call, letters.output + 2),
                wh_align(call, decay, letters.rows, outputs[2]));
  wh_give(call, wh_add(call, kept, wh_align(call, weights, letters.scores, outputs[2])));
}

// The operands are the queries, keys and values, perhaps a mask, and the output.
static void tm_tensor_attention(wh_call_t *call) {
  wh_tensor_t *queries = wh_operand(call, QUERIES);
  double scale = wh_real_from(call, "scale", wh_default_attention_scale(call, queries));
  wh_tensor_t *scores = wh_attention_scores(call, queries, wh_operand_packed(call, KEYS), scale);
  if (call->op->operands.count > 4) scores = wh_mask_scores(call, scores, wh_operand(call, 3));
  wh_tensor_t *result =
      wh_weigh_values(call, wh_attention_weights(call, scores), wh_operand_packed(call, VALUES));
  wh_give(call, wh_open_where(call, result,
                              is_wholly_masked(call, scores, WH_AXIS(scores->shape.rank - 1))));
}

static void mapped_rule(wh_site_t *site) {
  wh_strings_t maps = wh_op_attr_items(site->system->module, site->op, "indexing_maps");
  wh_strings_t letters = operand_letters(site->arena, maps, site->op->operands.count,
                                         wh_site_int(site, "transpose_v", 0));
  size_t outputs = site->op->results.count;
  if (letters.count <= SCALE || letters.count - SCALE <= outputs) {
    wh_site_require(site, false);
    return;
  }
  letters.items[SCALE] = "?";
  wh_strings_t results = {letters.items + letters.count - outputs, outputs};
  wh_site_tie_letters(
      site, wh_string_format(site->arena, "%s->%s", wh_strings_join(site->arena, letters, ","),
                             wh_strings_join(site->arena, results, ",")));
}

static void tm_tensor_rule(wh_site_t *site) {
  wh_site_tie_letters(
      site, site->op->operands.count > 4 ? "bmk,bsk,bsn,bms,bmn->bmn" : "bmk,bsk,bsn,bmn->bmn");
}

// clang-format off
const wh_op_row_t wh_mapped_attention_ops[] = {
    {"iree_linalg_ext.attention", .kernel = attention, .error_model = WH_COMPOSITE,
     .shape_rule = mapped_rule, .retyping = WH_TYPES_FLOATS},
    {"iree_linalg_ext.online_attention", .kernel = online_attention, .error_model = WH_COMPOSITE,
     .shape_rule = mapped_rule, .retyping = WH_TYPES_FLOATS},
    {"tm_tensor.attention", .kernel = tm_tensor_attention, .error_model = WH_COMPOSITE,
     .shape_rule = tm_tensor_rule, .retyping = WH_TYPES_FLOATS},
    {0},
};
// clang-format on

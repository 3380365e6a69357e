// oracle/compare/parting.c: finds where two modules begin to differ. It matches two modules'
// values, and walks back from their results.
//
// The evaluator does not round its arithmetic, so two ways to compute one thing agree to the last
// digits of a float64, even in bf16. A value that both modules have can so be taken as exact, and
// the worst-case bounds of a deep model start afresh there.
#include "oracle/compare/parting.h"

#include <math.h>

#include "ir/edit/function.h"
#include "oracle/compare/allowance.h"
#include "oracle/compare/sharpness.h"
#include "oracle/eval/arithmetic.h"

static const double SAME = 1e-10;
enum { MOST_KEPT_ELEMENTS = 1 << 27 };

typedef struct {
  wh_arena_t *arena;
  const wh_module_t *module;
  wh_result_t *contents;  // By value: its first. One that was not kept has no element.
  size_t *occurrences;
  bool *is_shared;
  int64_t elements;
  wh_result_t *bounded;  // By value: likewise, with its doubts, for those that are wanted.
  bool *is_wanted;
} side_t;

static wh_datum_t *keep_content(void *observer, wh_call_t *call, const wh_value_t *value,
                                wh_datum_t *datum) {
  side_t *side = observer;
  wh_tensor_t *tensor = datum->tensor;
  if (side->occurrences[value->index]++ || !tensor) return datum;
  if (tensor->packed && wh_layout_is_row_major(&tensor->packed->layout) &&
      !tensor->packed->layout.offset) {
    side->contents[value->index].array = tensor->packed->array;
    side->contents[value->index].array.shape = tensor->shape;
  } else if (side->elements + tensor->count <= MOST_KEPT_ELEMENTS) {
    side->elements += tensor->count;
    side->contents[value->index] = wh_result_of(side->arena, wh_unpack(call, tensor));
  }
  return datum;
}

static bool are_same(const wh_result_t *a, const wh_result_t *b) {
  if (!a->array.element || !b->array.element || !wh_shape_equal(a->array.shape, b->array.shape) ||
      a->array.element->kind != b->array.element->kind)
    return false;
  double typical = -1;
  for (int64_t i = 0, count = wh_array_count_numbers(&a->array); i < count; i++) {
    if (a->array.element->kind == WH_INTEGER) {
      if (wh_array_int(&a->array, i) != wh_array_int(&b->array, i)) return false;
      continue;
    }
    double x = wh_result_real(a, i);
    double y = wh_result_real(b, i);
    if (x == y || (isnan(x) && isnan(y)) || fabs(x - y) < SAME * fabs(x)) continue;
    if (typical < 0) typical = wh_array_typical_magnitude(&a->array);
    if (!(fabs(x - y) <= SAME * typical)) return false;
  }
  return true;
}

// A value that is computed more than once has other contents than the one that was kept.
static void match_values(side_t *sides) {
  for (size_t b = 0; b < sides[WH_SECOND].module->values.count; b++) {
    const wh_result_t *content = &sides[WH_SECOND].contents[b];
    if (!content->unrounded || sides[WH_SECOND].occurrences[b] != 1) continue;
    for (size_t a = 0; a < sides[WH_FIRST].module->values.count; a++) {
      const wh_result_t *other = &sides[WH_FIRST].contents[a];
      bool is_near = other->unrounded && sides[WH_FIRST].occurrences[a] == 1 &&
                     wh_shape_equal(other->array.shape, content->array.shape) &&
                     wh_shape_count(other->array.shape) &&
                     !(fabs(other->unrounded[0] - content->unrounded[0]) >
                       1e-6 * (1 + fabs(other->unrounded[0])));
      if (is_near && are_same(other, content))
        sides[WH_FIRST].is_shared[a] = sides[WH_SECOND].is_shared[b] = true;
    }
  }
}

typedef struct {
  const wh_value_t *values[WH_SIDES];
} pair_t;

typedef struct {
  side_t *sides;
  bool *is_seen;  // By value of the second.
  WH_LIST(pair_t) pending;
  WH_LIST(pair_t) partings;
} walk_t;

static bool differ(const walk_t *walk, const wh_value_t *a, const wh_value_t *b) {
  const wh_result_t *x = &walk->sides[WH_FIRST].contents[a->index];
  const wh_result_t *y = &walk->sides[WH_SECOND].contents[b->index];
  if (x->array.element || y->array.element) return !are_same(x, y);
  // A list is what its items are.
  if (!a->producer || !b->producer || !wh_op_is(a->producer, WH_LIST_CONSTRUCTOR)) return false;
  wh_values_t items = a->producer->operands;
  bool is_other = items.count != b->producer->operands.count;
  for (size_t i = 0; i < items.count && !is_other; i++)
    is_other = differ(walk, items.items[i], b->producer->operands.items[i]);
  return is_other;
}

static void visit(walk_t *walk, const wh_value_t *a, const wh_value_t *b) {
  if (walk->is_seen[b->index]) return;
  walk->is_seen[b->index] = true;
  WH_PUSH(walk->sides->arena, walk->pending, (pair_t){{a, b}});
}

static bool is_computed(const wh_value_t *value) {
  return value->producer && value->producer->operands.count;
}

// Goes on to the operands that differ. A pair is a parting if it has none, or its ops are unalike.
static void step_back(walk_t *walk, pair_t pair) {
  const wh_op_t *a = pair.values[WH_FIRST]->producer;
  const wh_op_t *b = pair.values[WH_SECOND]->producer;
  bool line_up = a && b && a->operands.count == b->operands.count;
  for (size_t i = 0; line_up && i < a->operands.count; i++)
    line_up = a->operands.items[i]->type == b->operands.items[i]->type;
  bool is_parting = !line_up || wh_op_kind(a) != wh_op_kind(b);
  bool has_cause = false;
  for (size_t i = 0; line_up && i < a->operands.count; i++) {
    const wh_value_t *x = a->operands.items[i];
    const wh_value_t *y = b->operands.items[i];
    if (!differ(walk, x, y)) continue;
    // A constant says nothing by itself, so the op that uses it is the parting.
    bool leads_on = is_computed(x) || is_computed(y);
    if (leads_on) visit(walk, x, y);
    has_cause |= leads_on;
    is_parting |= !leads_on;
  }
  if (is_parting || !has_cause) WH_PUSH(walk->sides->arena, walk->partings, pair);
}

static walk_t walk_back(side_t *sides, const wh_entry_calls_t *calls) {
  walk_t walk = {sides, WH_NEW(sides->arena, bool, sides[WH_SECOND].module->values.count)};
  for (size_t c = 0; c < calls[WH_FIRST].count; c++) {
    const wh_op_t *a = wh_function_return(calls[WH_FIRST].items[c].entry.function);
    const wh_op_t *b = wh_function_return(calls[WH_SECOND].items[c].entry.function);
    for (size_t i = 0; a && b && i < WH_MIN(a->operands.count, b->operands.count); i++) {
      if (differ(&walk, a->operands.items[i], b->operands.items[i]))
        visit(&walk, a->operands.items[i], b->operands.items[i]);
    }
  }
  for (size_t next = 0; next < walk.pending.count; next++)
    step_back(&walk, walk.pending.items[next]);
  return walk;
}

static wh_datum_t *restart_bounds(void *observer, wh_call_t *call, const wh_value_t *value,
                                  wh_datum_t *datum) {
  const side_t *side = observer;
  if (!datum->tensor) return datum;
  if (side->is_shared[value->index] && !side->contents[value->index].doubts) {
    const wh_result_t *content = &side->contents[value->index];
    wh_tensor_t *exact = wh_tensor_blank(call, datum->tensor->element, content->array.shape);
    for (int64_t i = 0, count = wh_array_count_numbers(&content->array); i < count; i++)
      exact->reals[i] = content->unrounded[i];
    datum = wh_datum_of(call, exact);
  }
  if (side->is_wanted[value->index] && !side->bounded[value->index].array.element)
    side->bounded[value->index] = wh_result_of(side->arena, wh_unpack(call, datum->tensor));
  return datum;
}

static wh_status_t open_side(wh_arena_t *arena, wh_reference_t reference, wh_entry_calls_t calls,
                             side_t *out_side, wh_error_t *err) {
  size_t count = reference.module->values.count;
  *out_side = (side_t){arena,
                       reference.module,
                       WH_NEW(arena, wh_result_t, count),
                       WH_NEW(arena, size_t, count),
                       WH_NEW(arena, bool, count),
                       .bounded = WH_NEW(arena, wh_result_t, count),
                       WH_NEW(arena, bool, count)};
  reference.settings.observe = keep_content;
  reference.settings.observer = out_side;
  return wh_reference_evaluate(arena, &reference, calls, WH_ROUNDING_NONE, &(wh_evaluation_t){0},
                               err);
}

static wh_difference_t compare_pair(wh_arena_t *arena, const side_t *sides, pair_t pair) {
  wh_results_t bounds[WH_SIDES];
  wh_results_t plain[WH_SIDES];
  for (size_t s = WH_FIRST; s < WH_SIDES; s++) {
    size_t index = pair.values[s]->index;
    if (!sides[s].bounded[index].array.element || !sides[s].contents[index].array.element)
      return (wh_difference_t){0};
    plain[s] = (wh_results_t){&sides[s].contents[index], 1};
    bounds[s] = (wh_results_t){&sides[s].bounded[index], 1};
    if (wh_shape_equal(bounds[s].items->array.shape, plain[s].items->array.shape))
      bounds[s].items->array = plain[s].items->array;
  }
  // Values of two shapes show that the modules go different ways, and not that either is wrong.
  if (!wh_shape_equal(plain[WH_FIRST].items->array.shape, plain[WH_SECOND].items->array.shape))
    return (wh_difference_t){0};
  return wh_compare(arena,
                    wh_allow_both(arena, plain[WH_FIRST], bounds[WH_FIRST], bounds[WH_SECOND]),
                    wh_results_arrays(arena, plain[WH_SECOND]));
}

wh_status_t wh_parting_find(wh_arena_t *arena, const wh_reference_t *references,
                            const wh_entry_calls_t *calls, wh_parting_t *out_parting,
                            wh_error_t *err) {
  *out_parting = (wh_parting_t){0};
  side_t sides[WH_SIDES];
  for (size_t s = WH_FIRST; s < WH_SIDES; s++)
    WH_TRY(open_side(arena, references[s], calls[s], &sides[s], err));
  match_values(sides);
  walk_t walk = walk_back(sides, calls);
  pair_t first = {0};
  for (const pair_t *pair = walk.partings.items; pair < WH_END(walk.partings); pair++) {
    if (!first.values[WH_SECOND] || pair->values[WH_SECOND]->index < first.values[WH_SECOND]->index)
      first = *pair;
  }
  for (size_t s = WH_FIRST; s < WH_SIDES; s++) {
    out_parting->values[s] = first.values[s];
    if (first.values[s]) sides[s].is_wanted[first.values[s]->index] = true;
    wh_reference_t restarting = references[s];
    restarting.settings.observe = restart_bounds;
    restarting.settings.observer = &sides[s];
    wh_evaluation_t bounded;
    WH_TRY(wh_allow_by_bounds(arena, &restarting, calls[s], &bounded, err));
    out_parting->bounds[s] = bounded.answers;
  }
  if (first.values[WH_FIRST]) out_parting->difference = compare_pair(arena, sides, first);
  out_parting->is_only_one = walk.partings.count == 1;
  return WH_OK;
}

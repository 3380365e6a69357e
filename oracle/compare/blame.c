// oracle/compare/blame.c: finds a suspect op, and confirms it on a cut that is fed recorded values.
#include "base/console.h"
#include "ir/cut.h"
#include "oracle/compare/allowance.h"
#include "oracle/compare/inquiry.h"
#include "oracle/compare/recording.h"
#include "oracle/inputs/draw.h"

// With so few, the module is as good an exhibit as any cut of it.
enum { MOST_UNCUT_OPS = 8, WIDEST_CUT = 64 };
// No second computation of an operand explains an error this many times its bound.
static const double GROSS_EXCESS = 64;

typedef struct {
  wh_arena_t *arena;
  const wh_inquiry_t *inquiry;
  const wh_module_t *module;
  const wh_trace_t *trace;
  wh_recording_t recording;  // Made on demand.
  wh_ops_t ops;              // Those of the function's own block that can be cut.
} blamer_t;

// The runtime's own values come before the reference's, since they may be what it takes.
static wh_status_t record(blamer_t *blamer, wh_error_t *err) {
  if (blamer->recording.arrays) return WH_OK;
  const wh_inquiry_t *inquiry = blamer->inquiry;
  WH_TRY(wh_record(blamer->arena, blamer->module, inquiry->reference.settings, inquiry->calls,
                   &blamer->recording, err));
  for (size_t i = 0; blamer->trace->op && i < blamer->module->values.count; i++) {
    const wh_op_t *producer = blamer->module->values.items[i]->producer;
    if (blamer->trace->arrays[i].element && producer && producer->index < blamer->trace->op->index)
      blamer->recording.arrays[i] = blamer->trace->arrays[i];
  }
  return WH_OK;
}

// Runs the cut that keeps `kept`. Its `got` stays empty if it cannot be judged.
static wh_status_t try_cut(blamer_t *blamer, wh_ops_t kept, wh_inquiry_t *out_cut,
                           wh_error_t *err) {
  wh_arena_t *arena = blamer->arena;
  WH_TRY(record(blamer, err));
  wh_module_t *module = wh_module_clone(arena, blamer->module);
  wh_lineage_t lineage = wh_lineage_of(module);
  for (size_t i = 0; i < blamer->ops.count; i++)
    module->ops.items[blamer->ops.items[i]->index]->is_erased = true;
  for (size_t i = 0; i < kept.count; i++)
    module->ops.items[kept.items[i]->index]->is_erased = false;
  wh_module_cut(module);
  *out_cut = (wh_inquiry_t){blamer->inquiry->rig, blamer->inquiry->reference,
                            wh_recording_feed(arena, &blamer->recording, module, lineage)};
  out_cut->reference.module = module;
  if (!out_cut->calls.count || wh_calls_lack_inputs(out_cut->calls) ||
      wh_runtime_obstacle(arena, out_cut->calls))
    return WH_OK;
  wh_evaluation_t bounded;
  WH_TRY(wh_reference_evaluate(arena, &out_cut->reference, out_cut->calls, WH_ROUNDING_BOUNDED,
                               &bounded, err));
  if (bounded.outcome != WH_EVALUATED) return WH_OK;

  wh_console_progress("running a cut of %zu op%s", kept.count, wh_plural(kept.count));
  WH_TRY(wh_rig_run_variant(arena, &out_cut->rig, module, out_cut->calls, &out_cut->got, err));
  if (!out_cut->got.count) return WH_OK;
  out_cut->right = bounded.answers;
  out_cut->is_proven = wh_compare(arena, bounded.answers, out_cut->got).is_wrong;
  return WH_OK;
}

// `op`, and then those that it depends on, the latest first.
static wh_ops_t ancestry(const blamer_t *blamer, const wh_op_t *op) {
  bool *is_needed = WH_NEW(blamer->arena, bool, blamer->module->ops.count);
  is_needed[op->index] = true;
  wh_ops_t ops = {0};
  for (size_t i = op->block->ops.count; i-- > 0;) {
    wh_op_t *each = op->block->ops.items[i];
    if (!is_needed[each->index]) continue;
    if (wh_op_can_be_cut(each)) WH_PUSH(blamer->arena, ops, each);
    for (size_t inner = each->index; inner < each->end; inner++) {
      wh_values_t operands = blamer->module->ops.items[inner]->operands;
      for (size_t j = 0; j < operands.count; j++) {
        if (operands.items[j]->producer) is_needed[operands.items[j]->producer->index] = true;
      }
    }
  }
  return ops;
}

// Tries the op alone, and then with ever more of its producers, which it may need to fuse with.
static wh_status_t confirm(blamer_t *blamer, const wh_op_t *op, wh_blame_t *blame,
                           wh_error_t *err) {
  wh_ops_t ops = ancestry(blamer, op);
  for (size_t count = 1; !blame->is_exact && count <= WIDEST_CUT && count / 2 < ops.count;
       count *= 2) {
    wh_inquiry_t cut;
    WH_TRY(try_cut(blamer, (wh_ops_t){ops.items, WH_MIN(count, ops.count)}, &cut, err));
    if (cut.is_proven) *blame = (wh_blame_t){op, true, .exhibit = cut};
  }
  return WH_OK;
}

static wh_status_t looks_wrong(blamer_t *blamer, size_t count, bool *out_is_wrong,
                               wh_error_t *err) {
  wh_inquiry_t cut;
  WH_TRY(try_cut(blamer, (wh_ops_t){blamer->ops.items, count}, &cut, err));
  *out_is_wrong = cut.is_proven;
  if (cut.is_proven || !cut.got.count || blamer->inquiry->is_proven) return WH_OK;
  WH_TRY(wh_allow_by_screen(blamer->arena, &cut.reference, cut.calls, cut.right, &cut.right, err));
  *out_is_wrong = wh_compare(blamer->arena, cut.right, cut.got).is_wrong;
  return WH_OK;
}

// For a fault that goes when every result is returned: the op that ends the shortest wrong prefix.
static wh_status_t search_prefixes(blamer_t *blamer, const wh_op_t **out_op, wh_error_t *err) {
  size_t right = 0;
  size_t wrong = blamer->ops.count;
  while (wrong - right > 1) {
    size_t middle = right + (wrong - right) / 2;
    bool is_wrong = false;
    WH_TRY(looks_wrong(blamer, middle, &is_wrong, err));
    *(is_wrong ? &wrong : &right) = middle;
  }
  *out_op = wrong ? blamer->ops.items[wrong - 1] : NULL;
  return WH_OK;
}

static bool is_gross(const wh_difference_t *difference) {
  return difference->wrong == 0 ||
         (difference->allowed > 0 && !(difference->error <= GROSS_EXCESS * difference->allowed));
}

static void settle_for_trace(const wh_trace_t *trace, wh_blame_t *blame) {
  blame->exhibit.is_proven |= trace->op && is_gross(&trace->difference);
  if (blame->exhibit.is_proven) blame->op = trace->op;
}

wh_status_t wh_blame(wh_arena_t *arena, const wh_inquiry_t *inquiry, wh_blame_t *out_blame,
                     wh_error_t *err) {
  *out_blame = (wh_blame_t){.exhibit = *inquiry};
  wh_trace_t trace;
  WH_TRY(wh_trace(arena, inquiry, &trace, err));
  // The fault, if there is one, must be in the traced run for that to clear the ops.
  out_blame->is_cleared = !inquiry->is_proven && trace.is_done && !trace.op &&
                          wh_compare(arena, inquiry->right, trace.results).is_wrong;
  if (out_blame->is_cleared) return WH_OK;
  if (inquiry->calls.count > 1) {
    // No cut has the state that earlier calls leave.
    settle_for_trace(&trace, out_blame);
    return WH_OK;
  }

  blamer_t blamer = {arena, inquiry, inquiry->reference.module, &trace};
  wh_ops_t body = wh_op_body(inquiry->calls.items[0].entry.function)->ops;
  for (size_t i = 0; i < body.count; i++) {
    if (wh_op_can_be_cut(body.items[i])) WH_PUSH(arena, blamer.ops, body.items[i]);
  }
  const wh_op_t *op = trace.op;
  if (!op) WH_TRY(search_prefixes(&blamer, &op, err));
  if (!op) return WH_OK;
  if (inquiry->is_proven && blamer.ops.count <= MOST_UNCUT_OPS) {
    *out_blame = (wh_blame_t){op, true, .exhibit = *inquiry};
    return WH_OK;
  }
  WH_TRY(confirm(&blamer, op, out_blame, err));
  if (!out_blame->is_exact) settle_for_trace(&trace, out_blame);
  return WH_OK;
}

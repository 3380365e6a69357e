// triage/comparison.c: compares a report's two modules. The evaluator alone compares, so neither
// module has to compile.
#include "triage/comparison.h"

#include "base/event.h"
#include "oracle/compare/equivalence.h"
#include "oracle/ops/op.h"
#include "study/evidence.h"

typedef struct {
  const wh_attempt_t *attempt;
  wh_subject_t subject;
  const wh_module_t *module;
  wh_entry_t entry;
} contender_t;

typedef WH_LIST(contender_t *) contenders_t;

// A signless integer may stand for a signed one, as it does once a module has been lowered.
static bool ports_match(wh_ports_t first, wh_ports_t second) {
  for (size_t i = 0; first.count == second.count && i < first.count; i++) {
    const wh_port_t *a = &first.items[i];
    const wh_port_t *b = &second.items[i];
    bool is_array = a->element && b->element && a->has_shape && b->has_shape;
    if (is_array ? !wh_element_can_stand_for(a->element, b->element) ||
                       !wh_shape_equal(a->shape, b->shape)
                 : !wh_string_equal(a->type, b->type))
      return false;
  }
  return first.count == second.count;
}

static bool signatures_match(const wh_entry_t *a, const wh_entry_t *b) {
  return a->results.count && ports_match(a->arguments, b->arguments) &&
         ports_match(a->results, b->results);
}

// What a guess computes says nothing about the report's module.
static bool can_contend(const wh_attempt_t *attempt, contenders_t known) {
  for (size_t i = 0; i < known.count; i++) {
    if (known.items[i]->attempt->variant->listing == attempt->variant->listing) return false;
  }
  return attempt->variant->listing->kind == WH_LISTING_MODULE && !attempt->variant->is_guess &&
         !attempt->invocation->uses_opt && attempt->finding->class != WH_CLASS_REJECTED;
}

static bool has_two_modules(const wh_report_t *report) {
  size_t count = 0;
  for (size_t i = 0; i < report->listings.count; i++)
    count += report->listings.items[i].kind == WH_LISTING_MODULE;
  return count > 1;
}

// Leaves the pair NULL if there is none.
static wh_status_t find_pair(wh_arena_t *arena, wh_bench_t *bench, const wh_hunt_t *hunt,
                             contender_t **pair, wh_error_t *err) {
  contenders_t known = {0};
  for (size_t i = 0; i < hunt->attempts.count; i++) {
    contender_t *next = WH_NEW(arena, contender_t, 1);
    next->attempt = hunt->attempts.items[i];
    if (!can_contend(next->attempt, known)) continue;
    WH_TRY(
        wh_bench_read(arena, bench, &next->attempt->compile, &next->subject, &next->module, err));
    wh_error_t ignored;
    if (!next->module || wh_entry_find(arena, next->module, NULL, &next->entry, &ignored) != WH_OK)
      continue;
    for (size_t k = 0; k < known.count; k++) {
      if (!signatures_match(&known.items[k]->entry, &next->entry)) continue;
      pair[0] = known.items[k];
      pair[1] = next;
      return WH_OK;
    }
    WH_PUSH(arena, known, next);
  }
  return WH_OK;
}

static void count_ops(const wh_module_t *module, wh_compared_module_t *side) {
  for (size_t i = 0; i < module->ops.count; i++) {
    const wh_op_t *op = module->ops.items[i];
    if (wh_op_is_compute(op))
      side->only_op = side->compute_ops++ ? NULL : wh_intern_string(wh_op_kind(op));
  }
}

// The hunt may only have compiled it.
static wh_status_t run_side(wh_bench_t *bench, const wh_hunt_t *hunt, const wh_attempt_t *first,
                            const wh_reported_run_t *run, wh_compared_module_t *side,
                            wh_error_t *err) {
  for (size_t i = 0; i < hunt->attempts.count; i++) {
    wh_attempt_t *attempt =
        wh_arena_copy(bench->arena, hunt->attempts.items[i], 1, sizeof *attempt);
    wh_compile_t *compile = &attempt->compile;
    if (attempt->variant != first->variant || attempt->invocation->uses_opt ||
        !wh_string_equal(compile->release, first->compile.release))
      continue;
    if (wh_compile_passes(compile) && !compile->run &&
        wh_invocation_is_whole(attempt->invocation)) {
      compile->run = run->plan;
      WH_TRY(wh_bench_compile(bench, compile, err));
      attempt->finding = compile->verdict.findings.items;
    }
    attempt->run = run;
    WH_PUSH(bench->arena, side->attempts, attempt);
  }
  return WH_OK;
}

static wh_status_t judge(wh_arena_t *arena, wh_arena_t *lasting, contender_t **pair,
                         wh_run_plan_t plan, wh_comparison_t *comparison, wh_error_t *err) {
  // The two may call their functions by different names.
  plan.exercise.functions.count = 0;
  pair[0]->subject.name = "the first";
  pair[1]->subject.name = "the second";
  pair[0]->subject.run = pair[1]->subject.run = wh_arena_copy(arena, &plan, 1, sizeof plan);
  wh_equivalence_t equivalence;
  wh_status_t status =
      wh_equivalence_judge(arena, (wh_side_t){&pair[0]->subject, pair[0]->module},
                           (wh_side_t){&pair[1]->subject, pair[1]->module}, &equivalence, err);
  if (status != WH_OK && status != WH_INVALID && status != WH_LIMIT) return status;
  if (status != WH_OK)
    equivalence = (wh_equivalence_t){{{WH_CLASS_UNSUPPORTED, .message = err->message}}};
  comparison->class = equivalence.judgement.finding.class;
  comparison->message = wh_string_copy(lasting, wh_text_of(equivalence.judgement.finding.message));
  comparison->allowance = equivalence.judgement.difference.widest;
  comparison->input_sets = equivalence.input_sets;
  comparison->inputs = wh_evidence_inputs(lasting, equivalence.calls);
  comparison->is_lowered = equivalence.is_lowered;
  return WH_OK;
}

static wh_status_t compare(wh_arena_t *arena, wh_bench_t *bench, const wh_report_t *report,
                           const wh_hunt_t *hunt, wh_comparison_t *comparison, wh_error_t *err) {
  contender_t *pair[2] = {0};
  WH_TRY(find_pair(arena, bench, hunt, pair, err));
  if (!pair[0] || !pair[1]) return WH_OK;
  wh_event_note("comparing two modules");
  wh_reported_run_t *runs = WH_NEW(bench->arena, wh_reported_run_t, 2);
  for (size_t i = 0; i < 2; i++) {
    count_ops(pair[i]->module, &comparison->modules[i]);
    WH_TRY(wh_reported_run_fit(bench->arena, report, &pair[i]->subject, pair[i]->module, &runs[i],
                               err));
    WH_TRY(run_side(bench, hunt, pair[i]->attempt, &runs[i], &comparison->modules[i], err));
  }
  comparison->has_pair = runs[0].plan != NULL;
  return runs[0].plan ? judge(arena, bench->arena, pair, *runs[0].plan, comparison, err) : WH_OK;
}

wh_status_t wh_comparison_make(wh_bench_t *bench, const wh_report_t *report, const wh_hunt_t *hunt,
                               wh_comparison_t *out_comparison, wh_error_t *err) {
  *out_comparison = (wh_comparison_t){0};
  if (!has_two_modules(report)) return WH_OK;
  wh_arena_t *arena = wh_arena_create();
  wh_status_t status = compare(arena, bench, report, hunt, out_comparison, err);
  wh_arena_destroy(arena);
  return status;
}

bool wh_comparison_is_decided(const wh_comparison_t *comparison) {
  return comparison->has_pair &&
         (comparison->class == WH_CLASS_PASS || comparison->class == WH_CLASS_MISMATCH);
}

// reducer/search/run_tester.c: compiles a candidate as a job, and then runs and judges it.
#include "reducer/search/run_tester.h"

#include <string.h>

#include "base/console.h"
#include "base/janitor.h"
#include "base/regex.h"
#include "cases/data.h"
#include "oracle/inputs/draw.h"
#include "oracle/lasting.h"
#include "oracle/run/run_verdict.h"
#include "reducer/output/render.h"
#include "runners/toolchain/flags.h"

// Cropped values may miss the fault, and a run costs little beside a compile.
enum { MORE_INPUT_SETS = 4 };

typedef struct {
  wh_subject_t subject;
  wh_run_plan_t plan;
  wh_run_t compile;
} state_t;

static wh_text_t identity_of(wh_arena_t *arena, const wh_candidate_t *candidate) {
  return wh_text_of(wh_key_name(arena, wh_candidate_identity(candidate)));
}

// A copy that outlives the trial.
static void keep_witness(wh_run_tester_t *runs, const wh_candidate_t *candidate,
                         const wh_run_record_t *record) {
  wh_arena_t *arena = runs->arena;
  wh_run_record_t *copy = WH_NEW(arena, wh_run_record_t, 1);
  for (const wh_entry_call_t *call = record->calls.items; call < WH_END(record->calls); call++) {
    wh_entry_call_t own = {{call->entry.name, .arguments = {.count = call->inputs.count}}};
    for (size_t i = 0; i < call->inputs.count; i++)
      WH_PUSH(arena, own.inputs, wh_array_copy(arena, &call->inputs.items[i]));
    WH_PUSH(arena, copy->calls, own);
  }
  wh_results_t right = record->judgement.right;
  for (size_t i = 0; i < right.count; i++)
    WH_PUSH(arena, copy->judgement.right,
            (wh_result_t){wh_array_copy(arena, &right.items[i].array)});
  const wh_difference_t *difference = &record->judgement.difference;
  copy->judgement.difference = (wh_difference_t){
      .widest = difference->widest, .shape = difference->shape, .worst = difference->worst};
  wh_map_put(&runs->witnesses, identity_of(arena, candidate), copy);
}

static bool holds_op(const wh_module_t *module, const wh_op_t *op, const char *pattern) {
  for (size_t i = op->index + 1; i < op->end; i++) {
    if (wh_regex_test(pattern, module->ops.items[i]->name)) return true;
  }
  return false;
}

// A compiler gives sums of products pipelines of their own, which have bugs of their own.
static bool sums_products(const wh_module_t *module, const wh_op_t *op) {
  const char *loops = wh_op_attr(op, "iterator_types");
  return loops && strstr(loops, "reduction") &&
         holds_op(module, op, "^(arith|complex)\\.mul[fi]?$") &&
         holds_op(module, op, "^(arith|complex)\\.add[fi]?$");
}

static bool has_culprit(const wh_run_tester_t *runs, const wh_module_t *module) {
  wh_culprit_t culprit = runs->failure->culprit;
  if (!culprit.kind) return true;
  bool must_sum_products = culprit.index < runs->module->ops.count &&
                           sums_products(runs->module, runs->module->ops.items[culprit.index]);
  for (size_t i = 0; i < module->ops.count; i++) {
    const wh_op_t *op = module->ops.items[i];
    if (wh_string_equal(wh_op_kind(op), culprit.kind) &&
        (!must_sum_products || sums_products(module, op)))
      return true;
  }
  return false;
}

// A quick verdict blames nothing, so a mismatch counts while the op that was blamed is still there.
// The exact run that confirms a result holds it to the whole signature.
static bool meets_goal(const wh_tester_t *tester, const wh_candidate_t *candidate,
                       const wh_verdict_t *verdict) {
  const wh_finding_t *failure = tester->runs->failure;
  const wh_finding_t *finding = verdict->findings.items;
  if (tester->goal.kind != WH_GOAL_SIGNATURE || failure->class != WH_CLASS_MISMATCH)
    return wh_goal_find(&tester->goal, verdict->findings);
  if (!wh_string_equal(finding->symptom, failure->symptom)) return false;
  if (tester->manner.is_exact) return wh_goal_find(&tester->goal, verdict->findings);
  return finding->class == WH_CLASS_MISMATCH && has_culprit(tester->runs, candidate->module);
}

static wh_status_t write_candidate(wh_trial_t *trial, wh_pieces_t pieces, wh_subject_t *subject,
                                   wh_error_t *err) {
  WH_TRY(wh_scratch_file(trial->arena, "candidate.mlir", wh_text_of(""), &subject->path, err));
  WH_TRY(wh_file_write_pieces(subject->path, pieces, err));
  return wh_file_read(trial->arena, subject->path, &subject->text, err);
}

// As `whittle check` will judge the case file.
static wh_status_t judge_exactly(const wh_tester_t *tester, wh_trial_t *trial,
                                 const wh_program_t *program, wh_entry_calls_t calls,
                                 wh_verdict_t *out_verdict, wh_error_t *err) {
  wh_arena_t *arena = trial->arena;
  const state_t *state = trial->state;
  wh_subject_t subject = state->subject;
  wh_run_plan_t plan = state->plan;
  wh_rendering_t rendering;
  WH_TRY(wh_candidate_render(arena, tester->task, trial->candidate, &rendering, err));
  *out_verdict = (wh_verdict_t){0};
  if (!rendering.pieces.count) return WH_OK;
  WH_TRY(write_candidate(trial, rendering.pieces, &subject, err));
  wh_data_writer_t writer = {arena, subject.path, .is_absolute = true};
  WH_TRY(wh_calls_spell(&writer, calls, &plan.exercise, err));
  subject.run = &plan;
  subject.program = program;
  subject.flags = wh_flags_translate(arena, program->toolchain, subject.flags, &(wh_strings_t){0});
  double started = wh_clock_now();
  WH_TRY(wh_verdict_reach(arena, &subject, out_verdict, err));
  out_verdict->seconds = wh_clock_now() - started;
  return WH_OK;
}

static wh_status_t judge_once(const wh_tester_t *tester, wh_trial_t *trial,
                              wh_verdict_t *out_verdict, wh_error_t *err) {
  const state_t *state = trial->state;
  const wh_candidate_t *candidate = trial->candidate;
  wh_weights_t *weights = tester->runs->weights;
  if (!tester->manner.is_exact) {
    bool has_own_inputs = !candidate->lineage.ops.count || candidate->has_chosen_inputs;
    wh_quick_run_t quick = {candidate->calls, has_own_inputs ? 0 : MORE_INPUT_SETS, weights};
    *out_verdict = (wh_verdict_t){.module = candidate->module};
    return wh_verdict_run(trial->arena, &state->subject, state->compile.output, &quick, out_verdict,
                          err);
  }
  wh_draw_t drawn = {candidate->calls};
  wh_reference_t reference = wh_reference_of(&state->subject, candidate->module, weights);
  if (wh_calls_lack_inputs(drawn.calls))
    WH_TRY(wh_inputs_draw(trial->arena, candidate->module, &reference, drawn.calls, 0, 0, &drawn,
                          err));
  return judge_exactly(tester, trial, state->subject.program, drawn.calls, out_verdict, err);
}

static wh_status_t judge(const wh_tester_t *tester, wh_trial_t *trial, wh_error_t *err) {
  wh_verdict_t verdict = {0};
  for (size_t misses = 0, hits = 0; hits <= tester->manner.encores;) {
    wh_status_t status = judge_once(tester, trial, &verdict, err);
    // An edit may leave a weight missing, or an argument that nothing can be drawn for.
    if (status == WH_INVALID || status == WH_LIMIT) return WH_OK;
    WH_TRY(status);
    bool is_met = verdict.findings.count && meets_goal(tester, trial->candidate, &verdict);
    hits += is_met;
    trial->is_disturbed |=
        verdict.findings.count && !wh_finding_lasts(&tester->task->subject, verdict.findings.items);
    if (!is_met && (hits || ++misses >= tester->manner.repeats)) return WH_OK;
  }
  for (size_t i = 0; i < tester->goal.good.count; i++) {
    wh_verdict_t on_good;
    WH_TRY(judge_exactly(tester, trial, tester->goal.good.items[i], verdict.record->calls, &on_good,
                         err));
    if (!on_good.findings.count || on_good.findings.items[0].class != WH_CLASS_PASS) return WH_OK;
  }
  trial->answer = true;
  if (tester->manner.is_exact)
    wh_tester_remember(tester, trial->candidate, verdict.findings.items[0], verdict.seconds);
  if (tester->goal.kind != WH_GOAL_PASS)
    keep_witness(tester->runs, trial->candidate, verdict.record);
  return WH_OK;
}

static wh_status_t start(const wh_tester_t *tester, wh_trial_t *trial, wh_error_t *err) {
  const wh_candidate_t *candidate = trial->candidate;
  state_t *state = trial->state = WH_NEW(trial->arena, state_t, 1);
  state->subject = tester->task->subject;
  state->subject.flags = candidate->flags;
  state->subject.limits.seconds = tester->manner.seconds;
  // The user's answers are for the untouched file.
  state->plan = *state->subject.run;
  state->plan.exercise.expected.count = 0;
  // The other jobs are compiling meanwhile.
  if (!tester->manner.is_exact) state->plan.threads = 1;
  state->subject.run = &state->plan;
  bool is_allowed = false;
  WH_TRY(wh_tester_allows_text(tester, trial, &is_allowed, err));
  if (!is_allowed || !candidate->calls.count) return WH_OK;
  if (tester->manner.is_exact) return judge(tester, trial, err);

  WH_TRY(write_candidate(trial, wh_printed_pieces(trial->arena, &candidate->printed),
                         &state->subject, err));
  wh_request_t request = {state->subject.path, candidate->flags, .limits = state->subject.limits,
                          .may_embed = wh_tester_may_embed(tester, candidate),
                          .needs_output = true};
  WH_TRY(wh_program_start(trial->arena, state->subject.program, &request, &state->compile, err));
  trial->job = state->compile.job;
  *tester->embedded_runs += state->compile.is_embedded;
  return WH_OK;
}

wh_status_t wh_run_tester_advance(void *tester, wh_trial_t *trial, wh_error_t *err) {
  const state_t *state = trial->state;
  trial->job = NULL;
  if (!state) return start(tester, trial, err);
  return wh_job_succeeded(wh_job_result(state->compile.job)) ? judge(tester, trial, err) : WH_OK;
}

wh_status_t wh_candidate_take_run(const wh_tester_t *tester, const wh_run_record_t *record,
                                  wh_candidate_t *candidate, wh_error_t *err) {
  wh_arena_t *arena = candidate->arena;
  WH_TRY(wh_entry_calls_move(arena, record->calls, candidate->module, &candidate->calls, err));
  candidate->right = record->judgement.right;
  candidate->allowance = record->judgement.difference.widest;
  wh_recording_t *recording = WH_NEW(arena, wh_recording_t, 1);
  wh_reference_t reference =
      wh_reference_of(&tester->task->subject, candidate->module, tester->runs->weights);
  WH_TRY(wh_record(arena, candidate->module, reference.settings, candidate->calls, recording, err));
  recording->focus_shape = record->judgement.difference.shape;
  recording->focus = record->judgement.difference.worst;
  candidate->recording = recording;
  return WH_OK;
}

wh_status_t wh_run_tester_endow(wh_tester_t *tester, wh_trials_t *trials,
                                const wh_candidate_t *winner, wh_candidate_t *heir,
                                wh_error_t *err) {
  wh_text_t identity = identity_of(heir->arena, winner);
  // The journal of an earlier run knows only that it won.
  if (!wh_map_get(&tester->runs->witnesses, identity)) {
    wh_test_t test = wh_tester_test(tester, "witness");
    wh_test_ask_anew(&test);
    WH_TRY(wh_trials_run_one(trials, &test, winner, &(bool){false}, err));
  }
  const wh_run_record_t *witness = wh_map_get(&tester->runs->witnesses, identity);
  heir->calls.count = 0;
  return witness ? wh_candidate_take_run(tester, witness, heir, err) : WH_OK;
}

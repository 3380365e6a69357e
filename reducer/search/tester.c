// reducer/search/tester.c: the steps of one trial: write the candidate, run it, judge, and run it
// on the good toolchains.
#include "reducer/search/tester.h"

#include "base/janitor.h"
#include "oracle/lasting.h"
#include "oracle/verdict_json.h"
#include "reducer/output/case_file.h"
#include "reducer/output/render.h"
#include "reducer/search/run_tester.h"
#include "runners/compile/worker/protocol.h"
#include "runners/toolchain/flags.h"

typedef struct {
  wh_rendering_t rendering;   // Made only when it is needed.
  const wh_module_t *module;  // With each op at its place in the file that is run.
  wh_request_t request;
  wh_run_t run;
  size_t attempts;
  size_t successes;
  size_t good_runs;  // How many of the good programs have been started.
} state_t;

static bool is_script(const wh_tester_t *tester) {
  return tester->task->subject.program->kind == WH_SCRIPT;
}

static wh_strings_t flags_to_run(wh_arena_t *arena, const wh_tester_t *tester, wh_strings_t flags) {
  const wh_subject_t *subject = &tester->task->subject;
  if (is_script(tester)) return subject->flags;
  // A pattern must see only what the user's own command prints.
  if (tester->goal.kind == WH_GOAL_MATCH) return flags;
  return wh_classify_flags(arena, subject->program, flags, tester->wants_dump);
}

bool wh_tester_may_embed(const wh_tester_t *tester, const wh_candidate_t *candidate) {
  wh_strings_t usual = (*tester->best)->flags;
  for (size_t i = 0; i < usual.count && i < candidate->flags.count; i++) {
    if (!wh_string_equal(usual.items[i], candidate->flags.items[i])) return false;
  }
  return usual.count == candidate->flags.count;
}

static wh_status_t render(const wh_tester_t *tester, wh_trial_t *trial, wh_error_t *err) {
  state_t *state = trial->state;
  if (state->rendering.pieces.count) return WH_OK;
  return wh_candidate_render(trial->arena, tester->task, trial->candidate, &state->rendering, err);
}

static wh_status_t start(const wh_tester_t *tester, wh_trial_t *trial, const wh_program_t *program,
                         bool is_rendered, wh_error_t *err) {
  state_t *state = trial->state;
  const wh_task_t *task = tester->task;
  const char *folder = NULL;
  WH_TRY(wh_scratch_folder(trial->arena, &folder, err));
  const char *name = is_script(tester) ? wh_path_name(task->source->path) : "candidate.mlir";
  state->request.input = wh_path_join(trial->arena, folder, name);
  state->module = is_rendered ? state->rendering.module : trial->candidate->module;
  wh_pieces_t pieces = is_rendered ? state->rendering.pieces
                                   : wh_printed_pieces(trial->arena, &trial->candidate->printed);
  if (program->kind == WH_SCRIPT) {
    WH_TRY(wh_output_write(task, state->request.input,
                           &(wh_case_content_t){program, .module = pieces}, err));
  } else {
    WH_TRY(wh_file_write_pieces(state->request.input, pieces, err));
  }
  WH_TRY(wh_program_start(trial->arena, program, &state->request, &state->run, err));
  trial->job = state->run.job;
  *tester->embedded_runs += state->run.is_embedded;
  return WH_OK;
}

wh_status_t wh_tester_allows_text(const wh_tester_t *tester, const wh_trial_t *trial,
                                  bool *out_allows, wh_error_t *err) {
  *out_allows = !tester->goal.kept.count && !tester->goal.lacking.count;
  if (*out_allows) return WH_OK;
  wh_rendering_t rendering;
  WH_TRY(wh_candidate_render(trial->arena, tester->task, trial->candidate, &rendering, err));
  *out_allows = rendering.pieces.count && !wh_goal_offending_text(&tester->goal, rendering.body);
  return WH_OK;
}

static wh_status_t start_attempt(const wh_tester_t *tester, wh_trial_t *trial, wh_error_t *err) {
  state_t *state = trial->state;
  bool is_exact = tester->manner.is_exact;
  bool is_rendered = is_exact || is_script(tester);
  if (is_rendered || tester->goal.kept.count || tester->goal.lacking.count) {
    WH_TRY(render(tester, trial, err));
    if (!state->rendering.pieces.count) return WH_OK;
    if (wh_goal_offending_text(&tester->goal, state->rendering.body)) return WH_OK;
  }
  state->attempts++;
  state->request = (wh_request_t){
      .flags = flags_to_run(trial->arena, tester, trial->candidate->flags),
      .stop_after = tester->stop_after,
      .limits = {tester->manner.seconds, tester->task->subject.limits.bytes, !is_script(tester)},
      .may_embed = !is_exact && wh_tester_may_embed(tester, trial->candidate),
  };
  return start(tester, trial, tester->task->subject.program, is_rendered, err);
}

// The answer is yes once none is left. Only custom syntax travels between releases.
static wh_status_t start_next_good(const wh_tester_t *tester, wh_trial_t *trial, wh_error_t *err) {
  state_t *state = trial->state;
  trial->answer = state->good_runs == tester->goal.good.count;
  if (trial->answer) return WH_OK;
  WH_TRY(render(tester, trial, err));
  if (!state->rendering.pieces.count) return WH_OK;
  const wh_program_t *good = tester->goal.good.items[state->good_runs++];
  wh_strings_t notes = {0};
  wh_strings_t flags = trial->candidate->flags;
  state->request.flags =
      good->toolchain ? wh_flags_translate(trial->arena, good->toolchain, flags, &notes) : flags;
  state->request.stop_after = NULL;
  state->request.limits = tester->task->subject.limits;
  return start(tester, trial, good, true, err);
}

static wh_key_t key_of_verdict(const wh_candidate_t *candidate) {
  wh_key_t key = wh_candidate_identity(candidate);
  wh_key_add_string(&key, "verdict");
  return key;
}

void wh_tester_remember(const wh_tester_t *tester, const wh_candidate_t *candidate,
                        wh_finding_t finding, double seconds) {
  wh_key_t key = key_of_verdict(candidate);
  if (tester->goal.kind == WH_GOAL_PASS || wh_journal_get(tester->journal, key)) return;
  wh_verdict_t verdict = {.findings = {&finding, 1}, .seconds = seconds};
  wh_journal_put(tester->journal, key, wh_verdict_to_json(&verdict, &finding));
}

static wh_status_t judge(const wh_tester_t *tester, wh_trial_t *trial, wh_error_t *err) {
  state_t *state = trial->state;
  const wh_subject_t *subject = &tester->task->subject;
  wh_evidence_t evidence = {subject->program, subject->rules, state->request.limits,
                            wh_job_result(state->run.job), .module = state->module};
  bool has_exited = evidence.result.state == WH_JOB_EXITED;
  if (state->run.is_embedded && has_exited && evidence.result.code >= WH_WORKER_REJECTED) {
    trial->is_disturbed |= evidence.result.code == WH_WORKER_BROKEN;
    return WH_OK;
  }
  WH_TRY(wh_file_read(trial->arena, state->run.log, &evidence.log, err));
  wh_finding_t finding;
  if (wh_goal_is_met(trial->arena, &tester->goal, &evidence, state->run.output, &finding)) {
    if (tester->manner.is_exact)
      wh_tester_remember(tester, trial->candidate, finding, evidence.result.seconds);
    if (state->successes++ < tester->manner.encores) return start_attempt(tester, trial, err);
    return start_next_good(tester, trial, err);
  }
  trial->is_disturbed |= !wh_finding_lasts(subject, &finding);
  // Without the dump, such a finding does not have the signature that `check` would give it.
  if (tester->others && (tester->wants_dump || !finding.needs_dump)) {
    WH_TRY(wh_others_offer(tester->others, tester->task, trial->candidate, &finding, err));
  }
  return state->attempts < tester->manner.repeats ? start_attempt(tester, trial, err) : WH_OK;
}

static wh_status_t advance(void *tester, wh_trial_t *trial, wh_error_t *err) {
  const state_t *state = trial->state;
  trial->job = NULL;
  if (!state) {
    trial->state = WH_NEW(trial->arena, state_t, 1);
    return start_attempt(tester, trial, err);
  }
  if (!state->good_runs) return judge(tester, trial, err);
  return wh_job_succeeded(wh_job_result(state->run.job)) ? start_next_good(tester, trial, err)
                                                         : WH_OK;
}

wh_test_t wh_tester_test(wh_tester_t *tester, const char *name) {
  wh_test_t test = {tester->runs ? wh_run_tester_advance : advance, tester};
  wh_key_add_string(&test.key, name);
  wh_key_add_number(&test.key, (double)tester->manner.repeats);
  wh_key_add_number(&test.key, (double)tester->manner.encores);
  wh_key_add_number(&test.key, tester->goal.stray_crash != NULL);
  test.laxer_key = test.key;
  for (size_t i = 0; i < tester->goal.good.count; i++)
    wh_key_add_string(&test.key, tester->goal.good.items[i]->stamp);
  return test;
}

bool wh_tester_recall(wh_arena_t *arena, const wh_tester_t *tester, const wh_candidate_t *candidate,
                      wh_verdict_t *out_verdict) {
  const json_t *json = wh_journal_get(tester->journal, key_of_verdict(candidate));
  return json && wh_verdict_from_json(arena, json, out_verdict);
}

wh_status_t wh_tester_warm_up(const wh_tester_t *tester, wh_strings_t flags, wh_error_t *err) {
  wh_arena_t *arena = wh_arena_create();
  wh_status_t status =
      wh_program_warm_up(tester->task->subject.program, flags_to_run(arena, tester, flags), err);
  wh_arena_destroy(arena);
  return status;
}

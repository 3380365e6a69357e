// reducer/search/tester.c: one trial: write the candidate, probe it as often as the mode asks, and
// probe it on the good toolchains.
#include "reducer/search/tester.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/janitor.h"
#include "cases/data.h"
#include "oracle/inputs/draw.h"
#include "oracle/lasting.h"
#include "oracle/probe.h"
#include "oracle/resolve.h"
#include "oracle/run/reference.h"
#include "oracle/verdict_json.h"
#include "reducer/output/case_file.h"
#include "reducer/output/render.h"

// Cropped values may miss the fault, and a run costs little beside a compile.
enum { MORE_INPUT_SETS = 4 };

typedef struct {
  wh_arena_t *arena;
  const wh_tester_t *tester;
  const wh_candidate_t *candidate;
  wh_rendering_t rendering;  // Made only when it is needed.
} examiner_t;

wh_tester_t wh_tester_exact(const wh_tester_t *tester, size_t chances) {
  wh_tester_t exact = *tester;
  exact.mode = (wh_test_mode_t){
      .is_exact = true, .seconds = tester->task->subject.limits.seconds, .chances = chances};
  exact.others = NULL;
  return exact;
}

// A pattern must see only what the user's own command prints. For a run, the log is of no use.
static wh_compile_mode_t compile_mode_of(const wh_tester_t *tester) {
  if (tester->witnesses) return (wh_compile_mode_t){.is_plain = true};
  return (wh_compile_mode_t){.stop_after = tester->mode.stop_after,
                             .is_plain = tester->goal.kind == WH_GOAL_MATCH,
                             .wants_dump = tester->wants_dump};
}

static bool has_usual_flags(const examiner_t *examiner) {
  wh_strings_t usual = (*examiner->tester->best)->flags, own = examiner->candidate->flags;
  for (size_t i = 0; i < usual.count && i < own.count; i++) {
    if (!wh_string_equal(usual.items[i], own.items[i])) return false;
  }
  return usual.count == own.count;
}

// It has no file yet.
static wh_subject_t subject_of(const examiner_t *examiner, const wh_program_t *program) {
  const wh_tester_t *tester = examiner->tester;
  wh_subject_t subject = tester->task->subject;
  subject.text = (wh_text_t){0};
  subject.flags = examiner->candidate->flags;
  subject.dropped_flag = NULL;
  subject.generates_weights = false;
  subject.may_embed = !tester->mode.is_exact && has_usual_flags(examiner);
  if (program != subject.program) wh_subject_put_on(examiner->arena, program, &subject);
  if (!tester->witnesses) subject.run = NULL;
  if (!subject.run) return subject;
  wh_run_plan_t *plan = wh_arena_copy(examiner->arena, subject.run, 1, sizeof *plan);
  // The user's answers are for the untouched file.
  plan->exercise.expected.count = 0;
  // A confirmation may not lose a result to the noise of a ratio that is near the least.
  if (!tester->mode.is_exact || tester->least_slowdown <= 0)
    plan->speed.threshold = tester->least_slowdown;
  plan->speed.skips_blame = true;
  // The other jobs are at work meanwhile.
  if (!tester->mode.is_exact) plan->threads = 1;
  subject.run = plan;
  return subject;
}

static wh_status_t render(examiner_t *examiner, wh_error_t *err) {
  if (examiner->rendering.pieces.count) return WH_OK;
  return wh_candidate_render(examiner->arena, examiner->tester->task, examiner->candidate,
                             &examiner->rendering, err);
}

// A script may go by the file's name and header.
static wh_status_t write_file(const examiner_t *examiner, wh_pieces_t pieces, wh_subject_t *subject,
                              wh_error_t *err) {
  bool is_script = subject->program->kind == WH_SCRIPT;
  const char *folder = NULL;
  WH_TRY(wh_scratch_folder(examiner->arena, &folder, err));
  subject->path = wh_path_join(examiner->arena, folder,
                               is_script ? wh_path_name(subject->path) : "candidate.mlir");
  if (is_script)
    return wh_output_write(examiner->tester->task, subject->path,
                           &(wh_case_content_t){subject->program, .module = pieces}, err);
  WH_TRY(wh_file_write_pieces(subject->path, pieces, err));
  return subject->run ? wh_file_read(examiner->arena, subject->path, &subject->text, err) : WH_OK;
}

// As `whittle check` will judge the case file.
static wh_status_t probe_as_case(const examiner_t *examiner, wh_subject_t subject,
                                 wh_entry_calls_t calls, wh_verdict_t *out_verdict,
                                 wh_error_t *err) {
  wh_arena_t *arena = examiner->arena;
  const wh_module_t *module = examiner->candidate->module;
  wh_draw_t drawn = {calls};
  wh_reference_t reference =
      wh_reference_of(&subject, module, examiner->tester->witnesses->weights);
  if (wh_calls_lack_inputs(calls))
    WH_TRY(wh_inputs_draw(arena, module, &reference, calls, 0, 0, &drawn, err));
  wh_run_plan_t *plan = wh_arena_copy(arena, subject.run, 1, sizeof *plan);
  wh_data_writer_t writer = {arena, subject.path, .is_absolute = true};
  WH_TRY(wh_calls_spell(&writer, drawn.calls, &plan->exercise, err));
  subject.run = plan;
  subject.may_embed = false;
  double started = wh_clock_now();
  WH_TRY(wh_probe(arena, &subject, NULL, out_verdict, err));
  out_verdict->seconds = wh_clock_now() - started;
  return WH_OK;
}

// Gives no findings if MLIR refuses the candidate.
static wh_status_t probe(examiner_t *examiner, wh_subject_t subject, bool is_rendered,
                         wh_shortcut_t shortcut, wh_verdict_t *out_verdict, wh_error_t *err) {
  *out_verdict = (wh_verdict_t){0};
  if (is_rendered) WH_TRY(render(examiner, err));
  wh_pieces_t pieces = is_rendered
                           ? examiner->rendering.pieces
                           : wh_printed_pieces(examiner->arena, &examiner->candidate->printed);
  if (!pieces.count) return WH_OK;
  WH_TRY(write_file(examiner, pieces, &subject, err));
  if (is_rendered && subject.run)
    return probe_as_case(examiner, subject, shortcut.run.calls, out_verdict, err);
  shortcut.module = is_rendered ? examiner->rendering.module : examiner->candidate->module;
  WH_TRY(wh_probe(examiner->arena, &subject, &shortcut, out_verdict, err));
  *examiner->tester->embedded_runs += out_verdict->was_embedded;
  return WH_OK;
}

static wh_status_t probe_own(examiner_t *examiner, wh_verdict_t *out_verdict, wh_error_t *err) {
  const wh_tester_t *tester = examiner->tester;
  const wh_candidate_t *candidate = examiner->candidate;
  wh_subject_t subject = subject_of(examiner, tester->program);
  subject.limits.seconds = tester->mode.seconds;
  wh_shortcut_t shortcut = {.mode = compile_mode_of(tester)};
  bool has_own_inputs =
      !candidate->lineage.ops.count || candidate->has_chosen_inputs || tester->least_slowdown > 0;
  if (subject.run)
    shortcut.run = (wh_quick_run_t){candidate->calls, has_own_inputs ? 0 : MORE_INPUT_SETS,
                                    tester->witnesses->weights};
  return probe(examiner, subject, tester->mode.is_exact, shortcut, out_verdict, err);
}

// `failing` is the verdict that met the goal. Only custom syntax travels between releases.
static wh_status_t passes_on_good(examiner_t *examiner, const wh_verdict_t *failing,
                                  bool *out_passes, wh_error_t *err) {
  wh_programs_t good = examiner->tester->good;
  wh_shortcut_t shortcut = {.mode = {.is_plain = true}};
  if (failing->record) shortcut.run.calls = failing->record->calls;
  *out_passes = true;
  for (size_t i = 0; i < good.count && *out_passes; i++) {
    wh_verdict_t verdict;
    WH_TRY(probe(examiner, subject_of(examiner, good.items[i]), true, shortcut, &verdict, err));
    *out_passes = wh_goal_judge(&(wh_goal_t){0}, &verdict, NULL) == WH_PASSES;
  }
  return WH_OK;
}

static wh_status_t suits_text(examiner_t *examiner, bool *out_suits, wh_error_t *err) {
  const wh_task_t *task = examiner->tester->task;
  *out_suits = examiner->tester->wants_pass || (!task->kept.count && !task->lacking.count);
  if (*out_suits) return WH_OK;
  WH_TRY(render(examiner, err));
  *out_suits = examiner->rendering.pieces.count;
  for (size_t i = 0; *out_suits && i < task->kept.count; i++)
    *out_suits = wh_text_find(examiner->rendering.body, task->kept.items[i]);
  for (size_t i = 0; *out_suits && i < task->lacking.count; i++)
    *out_suits = !wh_text_find(examiner->rendering.body, task->lacking.items[i]);
  return WH_OK;
}

// Gives the finding that meets the goal, or NULL.
static wh_status_t judge(const wh_tester_t *tester, const wh_verdict_t *verdict, wh_trial_t *trial,
                         const wh_finding_t **out_finding, wh_error_t *err) {
  const wh_finding_t *finding = NULL;
  wh_outcome_t outcome = wh_goal_judge(&tester->goal, verdict, &finding);
  bool is_met = tester->wants_pass ? outcome == WH_PASSES
                                   : outcome == WH_SAME && (!tester->witnesses || verdict->record);
  *out_finding = is_met ? finding : NULL;
  if (!finding) return WH_OK;
  trial->is_spoiled |= wh_finding_blames_machine(finding);
  trial->is_disturbed |= !wh_finding_lasts(&tester->task->subject, finding);
  // Without the dump, such a finding does not have the signature that `check` would give it.
  if (is_met || !tester->others || (finding->needs_dump && !tester->wants_dump)) return WH_OK;
  return wh_others_offer(tester->others, tester->task, trial->candidate, finding, err);
}

static wh_key_t key_of_verdict(const wh_candidate_t *candidate) {
  wh_key_t key = wh_candidate_identity(candidate);
  wh_key_add_string(&key, "verdict");
  return key;
}

static void remember(const wh_tester_t *tester, const wh_candidate_t *candidate,
                     wh_finding_t finding, const wh_verdict_t *whole) {
  wh_key_t key = key_of_verdict(candidate);
  if (wh_journal_get(tester->journal, key)) return;
  wh_verdict_t verdict = {
      .findings = {&finding, 1}, .seconds = whole->seconds, .timing = whole->timing};
  wh_journal_put(tester->journal, key, wh_verdict_to_record(&verdict, &finding));
}

static wh_status_t examine(const wh_tester_t *tester, wh_trial_t *trial, wh_error_t *err) {
  examiner_t examiner = {trial->arena, tester, trial->candidate};
  bool is_fit = false;
  WH_TRY(suits_text(&examiner, &is_fit, err));
  if (!is_fit || (tester->witnesses && !trial->candidate->calls.count)) return WH_OK;

  wh_verdict_t verdict;
  const wh_finding_t *finding = NULL;
  for (size_t misses = 0, hits = 0; !finding || hits <= tester->mode.required_repeats;) {
    WH_TRY(probe_own(&examiner, &verdict, err));
    WH_TRY(judge(tester, &verdict, trial, &finding, err));
    hits += finding != NULL;
    if (!finding && (hits || !verdict.findings.count || ++misses >= tester->mode.chances))
      return WH_OK;
  }
  WH_TRY(passes_on_good(&examiner, &verdict, &trial->answer, err));
  if (!trial->answer || tester->wants_pass) return WH_OK;
  if (tester->mode.is_exact) remember(tester, trial->candidate, *finding, &verdict);
  if (tester->witnesses) wh_witness_keep(tester->witnesses, trial->candidate, verdict.record);
  return WH_OK;
}

static wh_status_t run_trial(void *context, wh_trial_t *trial, wh_error_t *err) {
  const wh_tester_t *tester = context;
  wh_status_t status = examine(tester, trial, err);
  // An edit may leave a weight missing, or an argument that nothing can be drawn for.
  if (!tester->witnesses || (status != WH_INVALID && status != WH_LIMIT)) return status;
  trial->answer = false;
  return WH_OK;
}

wh_test_t wh_tester_test(wh_tester_t *tester, const char *name) {
  wh_test_t test = {run_trial, tester};
  wh_key_add_string(&test.key, name);
  wh_key_add_number(&test.key, (double)tester->mode.chances);
  wh_key_add_number(&test.key, (double)tester->mode.required_repeats);
  wh_key_add_number(&test.key, tester->goal.takes_stray_crash);
  test.laxer_key = test.key;
  for (size_t i = 0; i < tester->good.count; i++)
    wh_key_add_string(&test.key, tester->good.items[i]->stamp);
  return test;
}

bool wh_tester_recall(wh_arena_t *arena, const wh_tester_t *tester, const wh_candidate_t *candidate,
                      wh_verdict_t *out_verdict) {
  const json_t *json = wh_journal_get(tester->journal, key_of_verdict(candidate));
  return json && wh_verdict_from_json(arena, json, out_verdict);
}

wh_status_t wh_tester_inherit_inputs(wh_tester_t *tester, wh_trials_t *trials,
                                     const wh_candidate_t *winner, wh_candidate_t *heir,
                                     wh_error_t *err) {
  // The journal of an earlier run knows only that it won.
  if (!wh_witness_find(tester->witnesses, winner)) {
    wh_test_t test = wh_tester_test(tester, "witness");
    wh_test_ask_anew(&test);
    WH_TRY(wh_trials_run_one(trials, &test, winner, &(bool){false}, err));
  }
  const wh_run_record_t *witness = wh_witness_find(tester->witnesses, winner);
  heir->calls.count = 0;
  if (!witness) return WH_OK;
  return wh_candidate_take_run(&tester->task->subject, tester->witnesses->weights, witness, heir,
                               err);
}

wh_status_t wh_tester_warm_up(const wh_tester_t *tester, wh_error_t *err) {
  wh_arena_t *arena = wh_arena_create();
  wh_strings_t flags = wh_compile_flags(arena, &tester->task->subject, compile_mode_of(tester));
  wh_status_t status = wh_program_warm_up(tester->program, flags, err);
  wh_arena_destroy(arena);
  return status;
}

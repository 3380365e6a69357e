// reducer/reduce.c: runs a reduction. It searches in the cheapest mode that the stock program
// agrees with.
#include "reducer/reduce.h"

#include <math.h>

#include "base/clock.h"
#include "base/event.h"
#include "base/writer.h"
#include "oracle/flag_check.h"
#include "oracle/run/run_verdict.h"
#include "reducer/output/case_file.h"
#include "reducer/output/render.h"
#include "reducer/output/result_file.h"
#include "reducer/output/stock_confirm.h"
#include "reducer/output/triggers.h"
#include "reducer/search/caution.h"
#include "reducer/search/confirm.h"
#include "reducer/search/guard.h"
#include "reducer/search/resume.h"

enum { LARGEST_COPY = 32 << 20 };
static const double CHEAP_SECONDS = 2, LEAST_GUARD_SECONDS = 10;
// What the search for exact sizes may cost, in compiles of the input or in seconds.
static const double THRESHOLD_COMPILES = 10, LEAST_THRESHOLD_SECONDS = 20;

// How much of its ratio a slowdown must keep.
static const double KEPT_SLOWDOWN = 0.7;

// A confirmed candidate that the search can go back to.
typedef struct {
  const wh_candidate_t *candidate;
  const wh_pass_record_t *records;
  wh_finding_t finding;
  double compile_seconds;
  const wh_timing_t *timing;
} checkpoint_t;

typedef struct {
  wh_arena_t *arena;
  const wh_task_t *task;
  wh_reduction_t *reduction;
  wh_trials_t trials;
  wh_tester_t tester;
  wh_search_t search;
  wh_caution_t caution;
  wh_guard_t guard;
  checkpoint_t start;
  checkpoint_t cut;  // After the coarse passes.
  checkpoint_t confirmed;
  wh_witnesses_t witnesses;
  wh_result_file_t file;
  wh_strings_t data_files;
  const wh_stock_t *stock;
  bool has_given_up;
  wh_journal_trust_t trust;
} reducer_t;

static wh_status_t write_result(reducer_t *reducer, const wh_candidate_t *candidate,
                                wh_pieces_t module, wh_error_t *err) {
  const wh_task_t *task = reducer->task;
  if (reducer->file.is_held) return WH_OK;
  wh_case_content_t content = {task->subject.program,
                               candidate->flags,
                               &reducer->reduction->finding,
                               module,
                               reducer->tester.witnesses ? candidate : NULL,
                               &reducer->data_files,
                               reducer->stock};
  return wh_output_write(task, task->output, &content, err);
}

static wh_status_t write_best(reducer_t *reducer, wh_error_t *err) {
  const wh_candidate_t *best = reducer->search.best;
  wh_arena_t *arena = wh_arena_create();
  wh_rendering_t rendering;
  wh_status_t status = wh_candidate_render(arena, reducer->task, best, &rendering, err);
  if (status == WH_OK && rendering.pieces.count) {
    status = write_result(reducer, best, rendering.pieces, err);
  }
  wh_arena_destroy(arena);
  return status;
}

// Goes on from what MLIR reads back, so that a second reduction starts where this one ended.
static wh_status_t settle(void *context, const wh_candidate_t *best, wh_candidate_t **winner,
                          wh_error_t *err) {
  reducer_t *reducer = context;
  wh_arena_t *arena = wh_arena_create();
  wh_rendering_t rendering;
  wh_status_t status = wh_candidate_render(arena, reducer->task, *winner, &rendering, err);
  wh_candidate_t *settled = *winner;
  if (rendering.module) settled = wh_candidate_create(arena, rendering.module, settled->flags);
  bool needs_run = reducer->tester.witnesses;
  if (status == WH_OK && needs_run)
    status = wh_tester_inherit_inputs(&reducer->tester, &reducer->trials, *winner, settled, err);
  if (rendering.module) wh_candidate_seal(settled);
  bool is_kept = status == WH_OK && rendering.pieces.count &&
                 (!needs_run || settled->calls.count) && wh_candidate_is_smaller(settled, best);
  if (is_kept) status = write_result(reducer, settled, rendering.pieces, err);
  if (!is_kept || settled != *winner) wh_candidate_destroy(*winner);
  if (!is_kept || !rendering.module) wh_arena_destroy(arena);
  *winner = is_kept ? settled : NULL;
  return status;
}

static void mark_confirmed(reducer_t *reducer, wh_finding_t finding, double compile_seconds) {
  reducer->confirmed = (checkpoint_t){reducer->search.best,
                                      wh_arena_copy(reducer->arena, reducer->reduction->records,
                                                    wh_pass_count, sizeof(wh_pass_record_t)),
                                      finding, compile_seconds, reducer->reduction->timing};
  reducer->reduction->finding = finding;
  reducer->caution.compile_seconds = compile_seconds;
}

// The passes lose their gains, but not their costs.
static void go_back(reducer_t *reducer, checkpoint_t checkpoint) {
  reducer->search.best = checkpoint.candidate;
  for (size_t i = 0; i < wh_pass_count; i++) {
    wh_pass_record_t *record = &reducer->reduction->records[i];
    wh_pass_record_t earlier = checkpoint.records[i];
    earlier.tests = record->tests;
    earlier.seconds = record->seconds;
    *record = earlier;
  }
  reducer->reduction->timing = checkpoint.timing;
  mark_confirmed(reducer, checkpoint.finding, checkpoint.compile_seconds);
}

// Whether the last confirmed candidate fails on every run, if that is cheap to find out.
static wh_status_t was_steady(reducer_t *reducer, bool *out_was_steady, wh_error_t *err) {
  wh_confirmation_t confirmation = {WH_CONFIRMED};
  if (!reducer->reduction->timing && !reducer->caution.is_flaky &&
      reducer->caution.compile_seconds < CHEAP_SECONDS) {
    WH_TRY(wh_confirm(reducer->arena, &reducer->trials, &reducer->tester,
                      reducer->confirmed.candidate, &confirmation, err));
  }
  *out_was_steady = confirmation.steadiness == WH_STEADY;
  return WH_OK;
}

// Runs the best candidate as the user will. It gives way to the last confirmed one if it does not
// fail, or if it fails only now and then where that one always does.
static wh_status_t confirm_best(reducer_t *reducer, wh_steadiness_t *out_steadiness,
                                wh_error_t *err) {
  size_t tests = reducer->trials.count;
  wh_confirmation_t confirmation;
  WH_TRY(wh_confirm(reducer->arena, &reducer->trials, &reducer->tester, reducer->search.best,
                    &confirmation, err));
  WH_TRY(wh_resume_vet(&reducer->trials, &reducer->tester, confirmation.steadiness,
                       reducer->trials.count > tests, &reducer->trust, err));
  bool is_worse = false;
  if (confirmation.steadiness < WH_CONFIRMED) WH_TRY(was_steady(reducer, &is_worse, err));
  if (is_worse) wh_caution_demand_steadiness(&reducer->caution);
  *out_steadiness = is_worse ? WH_REFUTED : confirmation.steadiness;
  if (*out_steadiness == WH_REFUTED) {
    go_back(reducer, reducer->confirmed);
  } else {
    reducer->reduction->timing = confirmation.timing;
    mark_confirmed(reducer, confirmation.finding, confirmation.seconds);
  }
  return write_best(reducer, err);
}

static void note_cut(const reducer_t *reducer) {
  reducer->reduction->seconds_to_cut = wh_clock_now() - reducer->task->started;
  reducer->reduction->ops_at_cut = (size_t)reducer->search.best->size[WH_SIZE_COMPUTE_OPS];
}

// Fails with WH_LIMIT if time runs out, or if it gives up.
static wh_status_t run_tier(reducer_t *reducer, wh_tier_t tier, wh_error_t *err) {
  wh_caution_t *caution = &reducer->caution;
  wh_search_t *search = &reducer->search;
  caution->is_polishing = tier == WH_TIER_FINE;
  for (;;) {
    wh_caution_apply(caution, &reducer->tester, search);
    size_t tests = reducer->trials.count;
    wh_status_t status = wh_passes_run(search, tier, reducer->reduction->records, err);
    if (tier == WH_TIER_COARSE) note_cut(reducer);
    if (status != WH_OK && !search->is_hopeless) return status;
    const wh_candidate_t *doubted = search->best;
    wh_steadiness_t steadiness = WH_REFUTED;
    WH_TRY(status == WH_OK ? confirm_best(reducer, &steadiness, err)
                           : wh_resume_vet(&reducer->trials, &reducer->tester, steadiness,
                                           reducer->trials.count > tests, &reducer->trust, err));
    if (steadiness == WH_REFUTED) {
      search->has_said_yes = search->is_hopeless = false;
      search->fruitless_rounds = 0;
      bool is_widened = false;
      WH_TRY(wh_caution_allow_stray_crash(caution, &reducer->trials, &reducer->tester, doubted,
                                          &is_widened, err));
      if (is_widened)
        wh_others_forget_crashes(&reducer->reduction->others, caution->baseline->finding->pass);
      reducer->has_given_up = !is_widened && !wh_caution_raise(caution);
      if (reducer->has_given_up) return wh_error_set(err, WH_LIMIT, "it does not repeat");
    } else if (!caution->is_flaky &&
               (steadiness == WH_FLAKY || caution->level == WH_CAUTION_REPEATED)) {
      wh_event_note("the failure comes and goes; giving each candidate several runs");
      caution->is_flaky = true;
    } else {
      return WH_OK;
    }
  }
}

// If a release objects to the result, every candidate has to pass on it from now on, and the search
// goes back to one that does.
static wh_status_t guard_result(reducer_t *reducer, bool *out_has_drifted, wh_error_t *err) {
  const wh_program_t *objector = NULL;
  WH_TRY(wh_guard_find_objector(&reducer->guard, reducer->search.best, &objector, err));
  *out_has_drifted = objector != NULL;
  if (!objector) return WH_OK;
  wh_event_note(
      "IREE %s passes the input but not the result, which has met another bug; going back, to keep "
      "only what it passes",
      objector->toolchain->name);
  WH_PUSH(reducer->arena, reducer->tester.good, objector);
  checkpoint_t cut = reducer->cut;
  reducer->cut = reducer->start;
  go_back(reducer, reducer->start);
  bool passes_cut = false;
  WH_TRY(wh_guard_ask(&reducer->guard, objector, cut.candidate, &passes_cut, err));
  if (passes_cut) go_back(reducer, reducer->cut = cut);
  return write_best(reducer, err);
}

static wh_status_t run_tiers(reducer_t *reducer, wh_error_t *err) {
  const wh_task_t *task = reducer->task;
  WH_TRY(wh_caution_start(&reducer->reduction->baseline, &reducer->trials, &reducer->tester,
                          &reducer->caution, err));
  for (bool has_drifted = true; has_drifted;) {
    if (reducer->cut.candidate == reducer->start.candidate) {
      WH_TRY(run_tier(reducer, WH_TIER_COARSE, err));
      reducer->cut = reducer->confirmed;
    }
    if (task->stops_at_cut) return WH_OK;
    if (task->subject.program->kind == WH_IREE_COMPILE &&
        reducer->search.best->size[WH_SIZE_HOST_FLAGS] > 0) {
      WH_TRY(
          wh_host_cpu_name(reducer->arena, &task->subject, &reducer->search.hints.host_cpu, err));
    }
    WH_TRY(run_tier(reducer, WH_TIER_FINE, err));
    WH_TRY(guard_result(reducer, &has_drifted, err));
  }
  if (!task->wants_triggers || reducer->reduction->timing) return WH_OK;
  // A compile that passes may take far longer than one that fails.
  reducer->caution.is_polishing = false;
  wh_caution_apply(&reducer->caution, &reducer->tester, &reducer->search);
  return wh_triggers_find(reducer->arena, &reducer->trials, &reducer->tester,
                          &reducer->reduction->triggers, err);
}

// Time is up, so the guard gets about one compile more. A large result may then stay unguarded.
static wh_status_t guard_late_result(reducer_t *reducer, wh_error_t *err) {
  reducer->trials.deadline =
      wh_clock_now() + fmax(LEAST_GUARD_SECONDS, reducer->reduction->baseline.verdict.seconds);
  wh_status_t status = WH_OK;
  for (bool has_drifted = true; status == WH_OK && has_drifted;)
    status = guard_result(reducer, &has_drifted, err);
  reducer->trials.deadline = INFINITY;
  return status == WH_LIMIT ? WH_OK : status;
}

static wh_status_t search_to_the_end(reducer_t *reducer, wh_error_t *err) {
  wh_reduction_t *reduction = reducer->reduction;
  wh_status_t status = run_tiers(reducer, err);
  bool is_cut_short = status == WH_LIMIT;
  bool is_late = wh_clock_now() >= reducer->trials.deadline;
  reducer->trials.deadline = INFINITY;
  reduction->ending = WH_ENDED_DONE;
  if (reducer->has_given_up) {
    bool has_repeated = reducer->confirmed.candidate != reduction->original ||
                        reducer->caution.required_repeats ||
                        reducer->caution.hang_seconds > reducer->task->subject.limits.seconds;
    if (has_repeated) {
      wh_event_note("nothing smaller fails reliably, so the result may not be minimal");
    } else {
      reduction->ending = WH_ENDED_UNREPEATABLE;
    }
    status = WH_OK;
  } else if (is_cut_short && is_late && reducer->trust != WH_JOURNAL_STALE) {
    reduction->ending = WH_ENDED_OUT_OF_TIME;
    wh_steadiness_t steadiness = WH_REFUTED;
    status = reducer->search.best == reducer->confirmed.candidate
                 ? WH_OK
                 : confirm_best(reducer, &steadiness, err);
  }
  bool needs_guard =
      is_cut_short && reduction->ending != WH_ENDED_UNREPEATABLE && !reducer->task->stops_at_cut;
  if (status == WH_OK && needs_guard) status = guard_late_result(reducer, err);
  if (status == WH_OK) reduction->guard = reducer->guard.name;
  if (status == WH_INTERRUPTED) reduction->ending = WH_ENDED_INTERRUPTED;
  reduction->result = reducer->search.best;
  reduction->is_flaky = reducer->caution.is_flaky;
  reduction->tests = reducer->trials.count;
  return status == WH_INTERRUPTED ? WH_OK : status;
}

static wh_status_t prepare_runs(reducer_t *reducer, wh_candidate_t *original, wh_error_t *err) {
  const wh_run_record_t *record = reducer->reduction->baseline.verdict.record;
  reducer->witnesses = (wh_witnesses_t){{reducer->arena}, record->weights};
  reducer->tester.witnesses = &reducer->witnesses;
  // A candidate that does not compile is not signed well enough to be set aside.
  reducer->tester.others = NULL;
  WH_TRY(wh_tester_warm_up(&reducer->tester, err));
  return wh_candidate_take_run(&reducer->task->subject, record->weights, record, original, err);
}

static void prepare_timings(reducer_t *reducer) {
  const wh_timing_t *timing = reducer->reduction->timing =
      reducer->reduction->baseline.verdict.timing;
  reducer->tester.least_slowdown = fmax(timing->threshold, KEPT_SLOWDOWN * timing->ratio.low);
  if (!reducer->task->chosen_passes.count) wh_passes_spare_timing(reducer->reduction->records);
}

static wh_status_t prepare_search(reducer_t *reducer, wh_error_t *err) {
  const wh_task_t *task = reducer->task;
  wh_reduction_t *reduction = reducer->reduction;
  const wh_baseline_t *baseline = &reduction->baseline;
  wh_candidate_t *original =
      wh_candidate_create(reducer->arena, baseline->verdict.module, task->subject.flags);
  if (wh_class_needs_run(baseline->finding->class)) WH_TRY(prepare_runs(reducer, original, err));
  if (baseline->finding->class == WH_CLASS_SLOW) prepare_timings(reducer);
  wh_candidate_seal(original);
  reduction->original = original;
  reduction->ops_at_cut = (size_t)original->size[WH_SIZE_COMPUTE_OPS];
  wh_goal_pin(&reducer->tester.goal, baseline->finding, baseline->verdict.module);

  reducer->tester.wants_dump = baseline->finding->needs_dump;
  reducer->search = (wh_search_t){
      reducer->arena,
      &reducer->trials,
      .settle = settle,
      .settle_context = reducer,
      .best = original,
      .hints = {original->module, baseline->finding, task->printer.program ? &task->printer : NULL,
                .unwanted = task->lacking, .phase = baseline->verdict.phase,
                .is_noisy = wh_classes[baseline->finding->class].is_noisy,
                .seconds_for_thresholds =
                    fmax(LEAST_THRESHOLD_SECONDS, THRESHOLD_COMPILES * baseline->verdict.seconds)}};
  if (reducer->tester.witnesses)
    reducer->search.hints.parameters = &reducer->witnesses.weights->parameters;
  return WH_OK;
}

static wh_status_t write_untouched(reducer_t *reducer, wh_error_t *err) {
  wh_text_t body = reducer->task->subject.source->body;
  return write_result(reducer, reducer->reduction->original, (wh_pieces_t){&body, 1}, err);
}

static wh_status_t add_stock_commands(reducer_t *reducer, wh_error_t *err) {
  const wh_candidate_t *best = reducer->search.best;
  wh_rendering_t rendering;
  WH_TRY(wh_candidate_render(reducer->arena, reducer->task, best, &rendering, err));
  wh_reproducer_t reproducer = {best, rendering.pieces, &reducer->reduction->finding,
                                reducer->witnesses.weights};
  wh_event_step("confirming the stock commands");
  if (rendering.pieces.count)
    WH_TRY(wh_stock_confirm(reducer->arena, reducer->task, &reproducer, &reducer->stock,
                            &reducer->reduction->got, err));
  if (reducer->stock) return write_result(reducer, best, rendering.pieces, err);
  wh_event_note("no stock commands showed this failure, so the result has none; check shows it");
  return WH_OK;
}

// An earlier run's result gives way only to one that is confirmed, and no worse. A whole search is
// never worse, unless the failure is flaky: if its result is larger, the earlier no longer fails.
static bool keeps_earlier(const reducer_t *reducer) {
  const wh_reduction_t *reduction = reducer->reduction;
  if (reduction->ending == WH_ENDED_INTERRUPTED) return reducer->file.is_held;
  bool is_whole =
      reduction->ending == WH_ENDED_DONE && !reduction->is_flaky && !reducer->has_given_up;
  return !is_whole && wh_result_file_beats(&reducer->file, reduction->result);
}

static wh_status_t finish_file(reducer_t *reducer, bool is_written, wh_error_t *err) {
  wh_reduction_t *reduction = reducer->reduction;
  reducer->file.is_held = false;
  if (!is_written)
    WH_TRY(reducer->search.wins ? write_best(reducer, err) : write_untouched(reducer, err));
  if (reduction->ending == WH_ENDED_INTERRUPTED) return WH_OK;
  wh_status_t status = reducer->tester.witnesses && !reducer->task->stops_at_cut &&
                               wh_subject_is_compile(&reducer->task->subject)
                           ? add_stock_commands(reducer, err)
                           : WH_OK;
  if (status == WH_OK)
    wh_result_file_finish(reducer->arena, reducer->task, &reducer->file, reduction->result);
  if (status == WH_INTERRUPTED) reduction->ending = WH_ENDED_INTERRUPTED;
  return status == WH_INTERRUPTED ? WH_OK : status;
}

static wh_status_t reduce_failure(reducer_t *reducer, wh_error_t *err) {
  const wh_task_t *task = reducer->task;
  WH_TRY(prepare_search(reducer, err));
  const wh_baseline_t *baseline = &reducer->reduction->baseline;
  mark_confirmed(reducer, *baseline->finding, baseline->verdict.seconds);
  reducer->start = reducer->cut = reducer->confirmed;
  reducer->guard = wh_guard_start(reducer->arena, &reducer->trials, &reducer->tester, baseline,
                                  reducer->search.best);
  reducer->file = wh_result_file_open(reducer->arena, task);
  // Copying a model's weights can take longer than reducing it, and the input is on disk already.
  bool is_copied = task->subject.source->body.size <= LARGEST_COPY;
  if (is_copied) WH_TRY(write_untouched(reducer, err));
  if (baseline->accepts_nothing) {
    wh_event_note(
        "the script also accepts an empty module, so the result will say nothing; "
        "does it read its last argument, and should it be run with%s --invert?",
        task->subject.program->is_inverted ? "out" : "");
  }
  WH_TRY(search_to_the_end(reducer, err));
  bool is_written = !reducer->file.is_held && (is_copied || reducer->search.wins);
  if (reducer->reduction->ending == WH_ENDED_UNREPEATABLE) {
    if (is_written) wh_writer_remove(task->output);
    for (size_t i = 0; i < reducer->data_files.count; i++)
      wh_writer_remove(reducer->data_files.items[i]);
    return WH_OK;
  }
  reducer->reduction->keeps_earlier = keeps_earlier(reducer);
  return reducer->reduction->keeps_earlier ? WH_OK : finish_file(reducer, is_written, err);
}

bool wh_reduction_has_result(const wh_reduction_t *reduction) {
  return reduction->ending != WH_ENDED_WITHOUT_FAILURE &&
         reduction->ending != WH_ENDED_UNREPEATABLE;
}

const char *wh_reduction_way_on(wh_arena_t *arena, const wh_task_t *task,
                                const wh_reduction_t *reduction) {
  return wh_string_format(arena, "%s holds the best so far, %s", task->output,
                          reduction->can_resume
                              ? "and the same command goes on from there"
                              : "but there is no journal, so reduce that file to go on");
}

static wh_status_t reduce(wh_arena_t *arena, const wh_task_t *task, wh_reduction_t *out_reduction,
                          bool *out_had_stale_journal, wh_error_t *err) {
  *out_reduction = (wh_reduction_t){.others = {arena}};
  WH_TRY(wh_passes_choose(arena, task->chosen_passes, task->skipped_passes, &out_reduction->records,
                          err));
  WH_TRY(wh_output_spares_data(arena, task, err));
  reducer_t reducer = {arena, task, out_reduction};
  reducer.tester = (wh_tester_t){.task = task,
                                 .program = task->subject.program,
                                 .goal = task->goal,
                                 .good = task->good,
                                 .best = &reducer.search.best,
                                 .embedded_runs = &out_reduction->embedded_runs,
                                 .others = task->skips_others ? NULL : &out_reduction->others};
  WH_TRY(wh_tester_warm_up(&reducer.tester, err));
  wh_journal_t *journal = reducer.tester.journal = wh_resume(arena, task);
  reducer.trials = (wh_trials_t){journal, task->jobs, task->deadline};
  reducer.trust = wh_resume_trust(task, journal);

  wh_event_step("running the untouched file");
  wh_status_t status = wh_baseline_take(arena, task, journal, &out_reduction->baseline, err);
  if (status == WH_OK && out_reduction->baseline.finding) status = reduce_failure(&reducer, err);
  out_reduction->can_resume = wh_journal_is_on_disk(journal);
  if (status == WH_SYSTEM && reducer.search.wins)
    wh_event_note("%s", wh_reduction_way_on(arena, task, out_reduction));
  bool is_cut_short = out_reduction->ending == WH_ENDED_OUT_OF_TIME ||
                      out_reduction->ending == WH_ENDED_INTERRUPTED;
  bool is_finished = status == WH_OK && !is_cut_short &&
                     !wh_finding_blames_machine(out_reduction->baseline.verdict.findings.items);
  *out_had_stale_journal = reducer.trust == WH_JOURNAL_STALE;
  if (is_finished || *out_had_stale_journal || !wh_journal_count(journal))
    wh_journal_delete_file(journal);
  return status;
}

wh_status_t wh_reduce(wh_arena_t *arena, const wh_task_t *task, wh_reduction_t *out_reduction,
                      wh_error_t *err) {
  bool had_stale_journal = false;
  wh_status_t status = reduce(arena, task, out_reduction, &had_stale_journal, err);
  if (!had_stale_journal) return status;
  wh_event_note("%s no longer answers as it did in the earlier run; starting anew",
                task->subject.program->name);
  wh_result_file_disown(task);
  return reduce(arena, task, out_reduction, &had_stale_journal, err);
}

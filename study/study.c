// study/study.c: reduces under a guard, bisects, and cross-checks.
#include "study/study.h"

#include "base/event.h"
#include "bisect/history.h"
#include "oracle/probe.h"
#include "oracle/resolve.h"
#include "runners/toolchain/targets.h"

enum { LINES_OF_A_SMALL_MODULE = 120 };
static const double CHEAP_SECONDS = 10;

static wh_prober_t prober_of(const wh_study_t *study, const wh_subject_t *subject) {
  return (wh_prober_t){.arena = study->arena,
                       .subject = *subject,
                       .goal = wh_goal_of(study->options.failure),
                       .is_quiet = true};
}

static wh_status_t bisect(wh_study_t *study, const wh_subject_t *subject, wh_error_t *err) {
  const wh_study_options_t *options = &study->options;
  study->prober = prober_of(study, subject);
  bool is_cheap = !options->failure->is_hang && (study->reduction.ending == WH_ENDED_DONE ||
                                                 options->compile_seconds < CHEAP_SECONDS);
  wh_bounds_t bounds = {.bad = options->toolchain,
                        .tries_cached = options->tries_cached && is_cheap};
  wh_event_note("bisecting");
  return wh_bisect(&study->prober, bounds, &study->bisection, err);
}

static bool is_small(wh_text_t text) {
  size_t lines = 0;
  for (wh_text_t line; lines <= LINES_OF_A_SMALL_MODULE && wh_text_next_line(&text, &line);)
    lines++;
  return lines <= LINES_OF_A_SMALL_MODULE;
}

static wh_status_t find_good_edge(wh_study_t *study, const char **out_good, wh_error_t *err) {
  WH_TRY(bisect(study, &study->options.subject, err));
  study->has_bisected_original = true;
  const wh_edge_t *edges = study->bisection.edges;
  const wh_point_t *good = edges[edges[WH_EARLIER].good ? WH_EARLIER : WH_LATER].good;
  *out_good = good ? good->name : NULL;
  return WH_OK;
}

// A large module is tried on one release only: the newest that can be had.
static wh_status_t find_good_newest(wh_study_t *study, const char **out_good, wh_error_t *err) {
  wh_prober_t prober = prober_of(study, &study->options.subject);
  wh_points_t releases;
  WH_TRY(wh_history_of_releases(study->arena, &releases, err));
  for (size_t i = releases.count; i-- > 0;) {
    wh_point_t *point = releases.items[i];
    if (wh_string_equal(point->name, study->options.toolchain)) break;
    wh_status_t status = wh_prober_try(&prober, point, err);
    if (status == WH_UNAVAILABLE) continue;
    if (status == WH_OK && point->outcome == WH_PASSES) *out_good = point->name;
    return status;
  }
  return WH_OK;
}

// A reproducer is worth having even if no other release can be had or judged.
static wh_status_t find_good(wh_study_t *study, const char **out_good, wh_error_t *err) {
  *out_good = NULL;
  wh_status_t status = is_small(study->options.subject.text)
                           ? find_good_edge(study, out_good, err)
                           : find_good_newest(study, out_good, err);
  return status == WH_INTERRUPTED || status == WH_SYSTEM ? status : WH_OK;
}

// `found_good` may be NULL.
static wh_status_t reduce(wh_study_t *study, const char *found_good, wh_error_t *err) {
  const wh_study_options_t *options = &study->options;
  wh_task_t *task = &study->task;
  *task = wh_task_make(&options->subject, options->output, options->jobs, options->seconds);
  task->goal = wh_goal_of(options->failure);
  task->wants_triggers = options->wants_triggers;
  task->verdict = options->verdict;
  task->skipped_passes = options->skipped_passes;
  task->is_good_named = task->skips_others = task->confirms_once = options->is_one_of_many;
  if (options->good) WH_TRY(wh_task_name_good(study->arena, options->good, task, err));
  if (found_good) {
    const wh_program_t *guard = NULL;
    WH_TRY(wh_subject_find_program(study->arena, &task->subject, found_good, &guard, err));
    WH_PUSH(study->arena, task->good, guard);
  }
  WH_TRY(wh_reduce(study->arena, task, &study->reduction, err));
  const wh_reduction_t *reduction = &study->reduction;
  if (reduction->ending == WH_ENDED_INTERRUPTED)
    return wh_error_set(err, WH_INTERRUPTED, "interrupted");
  // One release may not read what the other prints.
  bool is_stuck = reduction->ending == WH_ENDED_UNREPEATABLE ||
                  (reduction->ending == WH_ENDED_DONE && reduction->result == reduction->original);
  return found_good && is_stuck ? reduce(study, NULL, err) : WH_OK;
}

wh_status_t wh_reproducer_open(wh_arena_t *arena, const char *path, const wh_subject_t *original,
                               wh_running_t running, wh_subject_t *out_subject, wh_error_t *err) {
  wh_case_t *source = WH_NEW(arena, wh_case_t, 1);
  WH_TRY(wh_case_load_own(arena, path, source, err));
  // What the gate found in the original may still be there.
  source->native_code = original->source->native_code;
  wh_overrides_t overrides = {
      .limits = original->limits, .rules = original->rules, .running = running};
  if (original->run) overrides.run = *original->run;
  overrides.run.exercise = (wh_exercise_t){.parameters = overrides.run.exercise.parameters};
  WH_TRY(wh_subject_resolve(arena, source, &overrides, out_subject, err));
  if (out_subject->has_default_flags) out_subject->flags.count = 0;
  wh_subject_put_on(arena, original->program, out_subject);
  return WH_OK;
}

wh_status_t wh_study_reduce(wh_arena_t *arena, const wh_study_options_t *options,
                            wh_study_t *out_study, wh_error_t *err) {
  *out_study = (wh_study_t){arena, *options};
  wh_subject_t *subject = &out_study->options.subject;
  subject->may_embed = false;
  if (!wh_class_needs_run(options->failure->class)) subject->run = NULL;
  const char *good = NULL;
  if (!options->good && !options->is_one_of_many) WH_TRY(find_good(out_study, &good, err));
  if (options->before_reducing) WH_TRY(options->before_reducing(options->context, err));
  wh_event_note("reducing");
  WH_TRY(reduce(out_study, good, err));
  if (!wh_reduction_has_result(&out_study->reduction)) return WH_OK;
  return wh_reproducer_open(arena, options->output, subject, WH_RUN_IF_ASKED, &out_study->reduced,
                            err);
}

wh_status_t wh_study_blame_pass(wh_study_t *study, wh_error_t *err) {
  wh_reduction_t *reduction = &study->reduction;
  if (reduction->finding.class != WH_CLASS_MISMATCH || reduction->ending != WH_ENDED_DONE)
    return WH_OK;
  return wh_guilty_pass_of_case(study->arena, &study->reduced, NULL, study->options.pass_seconds,
                                &reduction->finding, &study->guilty, err);
}

wh_status_t wh_study_bisect(wh_study_t *study, wh_error_t *err) {
  return study->has_bisected_original ? WH_OK : bisect(study, &study->reduced, err);
}

static wh_status_t check_edges(wh_study_t *study, wh_error_t *err) {
  wh_prober_t prober =
      prober_of(study, study->has_bisected_original ? &study->reduced : &study->options.subject);
  for (size_t direction = WH_EARLIER; direction <= WH_LATER; direction++) {
    const wh_point_t *good = study->bisection.edges[direction].good;
    if (!good) continue;
    study->cross_checks[direction] = (wh_point_t){good->name};
    wh_status_t status = wh_prober_try(&prober, &study->cross_checks[direction], err);
    if (status != WH_UNAVAILABLE) WH_TRY(status);
  }
  return WH_OK;
}

static wh_status_t try_target(wh_arena_t *arena, wh_study_t *study, const wh_target_t *target,
                              wh_error_t *err) {
  wh_subject_t subject = study->reduced;
  subject.flags = wh_flags_retarget(arena, subject.flags, target);
  wh_subject_put_on(arena, subject.program, &subject);
  wh_verdict_t verdict;
  WH_TRY(wh_probe(arena, &subject, NULL, &verdict, err));
  wh_goal_t goal = wh_goal_of(&study->reduction.finding);
  if (!wh_class_cannot_tell(wh_verdict_class(&verdict)))
    WH_PUSH(study->arena, study->other_targets,
            (wh_other_target_t){target, wh_goal_judge(&goal, &verdict, NULL)});
  return WH_OK;
}

static wh_status_t try_other_targets(wh_study_t *study, wh_error_t *err) {
  if (!wh_subject_is_compile(&study->reduced) || wh_subject_is_timed(&study->reduced) ||
      wh_text_find(study->reduced.source->body, "#hal."))
    return WH_OK;
  study->backend = wh_flags_backend(study->options.subject.flags);
  for (const wh_target_t *target = wh_targets; study->backend && target->name; target++) {
    // Only a target that needs no driver is sure to have a device.
    if (!target->is_usual || (study->reduced.run && target->needs) ||
        wh_string_equal(target->backend, study->backend))
      continue;
    wh_arena_t *arena = wh_arena_create();
    wh_status_t status = try_target(arena, study, target, err);
    wh_arena_destroy(arena);
    if (status != WH_INVALID) WH_TRY(status);
  }
  return WH_OK;
}

wh_status_t wh_study_cross_check(wh_study_t *study, wh_error_t *err) {
  WH_TRY(check_edges(study, err));
  return try_other_targets(study, err);
}

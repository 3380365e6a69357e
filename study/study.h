// study/study.h: all that is worth knowing about one failure: its reproducer, its releases and its
// targets.
#ifndef WH_STUDY_STUDY_H
#define WH_STUDY_STUDY_H

#include "bisect/bisection.h"
#include "oracle/resolve.h"
#include "reducer/reduce.h"
#include "runners/toolchain/targets.h"
#include "study/guilty_pass.h"

typedef struct {
  wh_subject_t subject;         // It is one module, on the program that fails.
  const char *toolchain;        // Of that program, as `--iree` takes it.
  const wh_finding_t *failure;  // It needs only its class, its signature and `is_hang`.
  double compile_seconds;

  const char *output;  // For the reproducer.
  size_t jobs;
  double seconds;       // For the reduction. Zero is no limit.
  double pass_seconds;  // For evaluating, in the search for the pass. Zero is the default.
  const char *good;  // A toolchain that must pass the reproducer. With NULL, the study finds one.
  bool wants_triggers;
  bool tries_cached;    // Where that is cheap, try every release that needs no download.
  bool is_one_of_many;  // Any bug will do, so it asks no other release, and repeats no run.
  wh_strings_t skipped_passes;
  const wh_verdict_t *verdict;  // As in wh_task_t.
  // Unless NULL, it is called once the guard is known, and may shorten `seconds`.
  wh_status_t (*before_reducing)(void *context, wh_error_t *err);
  void *context;
} wh_study_options_t;

typedef struct {
  const wh_target_t *target;
  wh_outcome_t outcome;
} wh_other_target_t;

typedef struct {
  wh_arena_t *arena;
  wh_study_options_t options;

  wh_task_t task;
  wh_reduction_t reduction;  // The rest holds only if it has a result.
  wh_guilty_pass_t guilty;   // Of a wrong result. The reduction's finding has its name.
  wh_subject_t reduced;      // The reproducer, on the program that fails.

  // A smaller module may fail on more releases, so the original is bisected if it is small.
  bool has_bisected_original;
  wh_prober_t prober;
  wh_bisection_t bisection;

  // The module that was not bisected, on the passing release at each edge. Those that were not
  // tried have no findings.
  wh_point_t cross_checks[2];
  const char *backend;  // NULL where no other target could be tried.
  WH_LIST(wh_other_target_t) other_targets;
} wh_study_t;

// Opens a case that a reduction of `original` wrote. Its header gives the command and the inputs.
// Where and how it is run stays as it was.
wh_status_t wh_reproducer_open(wh_arena_t *arena, const char *path, const wh_subject_t *original,
                               wh_running_t running, wh_subject_t *out_subject, wh_error_t *err);

// The steps, in their order. A caller may stop after any.
//
// Finds a release that passes the module, and has it guard the reduction: that keeps the search
// from drifting to an older or a newer bug with the same message.
wh_status_t wh_study_reduce(wh_arena_t *arena, const wh_study_options_t *options,
                            wh_study_t *out_study, wh_error_t *err);
// Seeks the pass that makes a wrong result.
wh_status_t wh_study_blame_pass(wh_study_t *study, wh_error_t *err);
// Finds the releases that have the failure.
wh_status_t wh_study_bisect(wh_study_t *study, wh_error_t *err);
// Tries whether the original and the reproducer agree at the edges, and tries other targets.
wh_status_t wh_study_cross_check(wh_study_t *study, wh_error_t *err);

#endif

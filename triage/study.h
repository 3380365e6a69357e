// triage/study.h: all that is worth knowing about a failure once it has been reproduced.
#ifndef WH_TRIAGE_STUDY_H
#define WH_TRIAGE_STUDY_H

#include "bisect/bisection.h"
#include "reducer/reduce.h"
#include "triage/hunt.h"
#include "triage/reply/exhibit.h"

#define WH_TRIAGE_CASE "case.mlir"

typedef struct {
  const char *backend;
  wh_outcome_t outcome;
} wh_other_target_t;

typedef struct {
  wh_task_t task;
  wh_reduction_t reduction;  // The rest holds only if it has a result.
  wh_case_t reduced;
  const char *excerpt;  // The first lines of the reduced case's error.

  // If the failure needs a run.
  const wh_run_plan_t *reduced_run;
  wh_exhibit_t exhibit;

  // A smaller module may fail on more releases, so the report's own is bisected if it is small.
  bool is_row_of_original;
  wh_prober_t prober;
  wh_bisection_t bisection;
  // The module that was not bisected, on the passing release at each edge, if there is one.
  wh_compile_t cross_checks[2];

  const char *backend;  // NULL where none applies.
  WH_LIST(wh_other_target_t) other_targets;

  const char *operator_name;     // The `torch.operator` that has been registered since, or NULL.
  const char *registered_since;  // The oldest release that compiles it so.
  bool is_since_exact;           // The release before that one was tried.
} wh_study_t;

// Writes WH_TRIAGE_CASE into the working folder.
wh_status_t wh_study(wh_bench_t *bench, const wh_report_t *report, const wh_attempt_t *found,
                     wh_study_t *out_study, wh_error_t *err);

#endif

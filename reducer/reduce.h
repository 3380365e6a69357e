// reducer/reduce.h: one whole reduction, from the untouched file to a confirmed result.
#ifndef WH_REDUCER_REDUCE_H
#define WH_REDUCER_REDUCE_H

#include "reducer/output/triggers.h"
#include "reducer/passes/table.h"
#include "reducer/search/baseline.h"
#include "reducer/search/others.h"

typedef enum {
  WH_ENDED_WITHOUT_FAILURE,  // The input does not meet the goal. Nothing was written.
  WH_ENDED_UNREPEATABLE,     // It did once, but nothing that whittle printed does. Likewise.
  WH_ENDED_DONE,
  WH_ENDED_OUT_OF_TIME,
  WH_ENDED_INTERRUPTED,  // The result has not been confirmed.
} wh_ending_t;

typedef struct {
  wh_ending_t ending;
  wh_baseline_t baseline;

  // The rest holds only if the baseline has a finding.
  wh_finding_t finding;       // The result's.
  const wh_timing_t *timing;  // Likewise. NULL unless it is a slowdown.
  const wh_candidate_t *original;
  const wh_candidate_t *result;
  double seconds_to_cut;
  size_t ops_at_cut;
  size_t tests;
  size_t embedded_runs;
  const char *guard;  // The release or program that passes the result, or NULL.
  bool is_flaky;
  bool can_resume;
  bool keeps_earlier;         // The output still has a better result, from an earlier run.
  wh_pass_record_t *records;  // One for each pass.
  wh_triggers_t triggers;
  wh_arrays_t got;  // For a mismatch, what IREE gives for the result. It may be missing.
  wh_others_t others;
} wh_reduction_t;

// Whether it has written one.
bool wh_reduction_has_result(const wh_reduction_t *reduction);

// Keeps the best result so far in the task's output.
wh_status_t wh_reduce(wh_arena_t *arena, const wh_task_t *task, wh_reduction_t *out_reduction,
                      wh_error_t *err);

// Tells the user how to go on with one that was cut short.
const char *wh_reduction_way_on(wh_arena_t *arena, const wh_task_t *task,
                                const wh_reduction_t *reduction);

#endif

// reducer/output/result_file.h: the output of a reduction, which a rerun never makes worse.
#ifndef WH_REDUCER_OUTPUT_RESULT_FILE_H
#define WH_REDUCER_OUTPUT_RESULT_FILE_H

#include "reducer/search/candidate.h"
#include "reducer/task.h"

typedef struct {
  const char *request;  // Names the input, the program and the goal.
  bool is_held;         // It has an earlier run's result for that request, and must not be written.
  wh_candidate_t earlier;  // Only its size.
} wh_result_file_t;

wh_result_file_t wh_result_file_open(wh_arena_t *arena, const wh_task_t *task);

// Whether a run that was cut short, or cannot be repeated, leaves the earlier result the better
// one.
bool wh_result_file_beats(const wh_result_file_t *file, const wh_candidate_t *result);

// Records that the task's output now holds this confirmed result.
void wh_result_file_finish(wh_arena_t *arena, const wh_task_t *task, const wh_result_file_t *file,
                           const wh_candidate_t *result);
// Says that it may no longer be one.
void wh_result_file_disown(const wh_task_t *task);

#endif

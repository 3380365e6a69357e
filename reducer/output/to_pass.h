// reducer/output/to_pass.h: turns a result into the IR just before the failing pass, with that pass
// alone.
#ifndef WH_REDUCER_OUTPUT_TO_PASS_H
#define WH_REDUCER_OUTPUT_TO_PASS_H

#include "reducer/reduce.h"

typedef struct {
  const char *path;  // NULL if no single pass shows the failure.
  const char *command;
} wh_pass_form_t;

// Writes a case file beside the task's output, but only if the opt tool fails on it in the same
// way.
wh_status_t wh_pass_form_write(wh_arena_t *arena, const wh_task_t *task,
                               const wh_reduction_t *reduction, wh_pass_form_t *out_form,
                               wh_error_t *err);

#endif

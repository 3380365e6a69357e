// oracle/passes/change.h: what one pass does to the IR, in a form to show and to repeat.
#ifndef WH_ORACLE_PASSES_CHANGE_H
#define WH_ORACLE_PASSES_CHANGE_H

#include "oracle/passes/pipeline.h"

typedef struct {
  wh_text_t before;    // In custom syntax. Empty if MLIR cannot read it again.
  wh_strings_t lines;  // Those that go and come, each after its sign.
  // With these, `opt` makes wrong IR of `before`. It is NULL if no flags were found to do that.
  const wh_program_t *opt;
  wh_strings_t flags;
} wh_pass_change_t;

// For both, `step` is one of the pipeline's, and is wrong. The first finds the IR before it and the
// lines, and the second then the flags.
wh_status_t wh_pass_change_find(const wh_pipeline_t *pipeline, const wh_pass_step_t *step,
                                wh_pass_change_t *out_change, wh_error_t *err);
wh_status_t wh_pass_change_repeat(const wh_pipeline_t *pipeline, const wh_pass_step_t *step,
                                  double deadline, wh_pass_change_t *change, wh_error_t *err);

// Those of `flags` that a pass may read when the opt tool runs it alone.
wh_strings_t wh_flags_for_one_pass(wh_arena_t *arena, const wh_program_t *program,
                                   wh_strings_t flags);

#endif

// oracle/passes/pipeline.h: a module's way through the compiler, with the IR after each pass that
// changes it.
#ifndef WH_ORACLE_PASSES_PIPELINE_H
#define WH_ORACLE_PASSES_PIPELINE_H

#include "oracle/compare/standing.h"
#include "oracle/passes/dumps.h"
#include "oracle/verdict.h"

typedef struct {
  wh_dump_t dump;
  bool ties_are_in_place;  // As in wh_eval_settings_t.
  bool is_judged;
  wh_ir_judgement_t judgement;
} wh_pass_step_t;

typedef struct {
  wh_arena_t *arena;
  // On the least module that is known to be wrong. It judges only the elements that the run got
  // wrong, if there are any.
  wh_inquiry_t inquiry;
  wh_rounding_t rounding;
  WH_LIST(wh_pass_step_t) steps;  // For IREE, they end with the LLVM dialect.
  const char *problem;            // Why there are none.
} wh_pipeline_t;

// `verdict` is a whole probe's, which may be a pass.
wh_status_t wh_pipeline_trace(wh_arena_t *arena, const wh_verdict_t *verdict,
                              wh_pipeline_t *out_pipeline, wh_error_t *err);

// Reads IR in generic form. Gives NULL if it cannot.
wh_module_t *wh_pipeline_read(wh_arena_t *arena, const wh_pipeline_t *pipeline, wh_text_t text);
// Judges IR that stands where `step` does, within so many seconds.
wh_status_t wh_pipeline_judge_text(const wh_pipeline_t *pipeline, const wh_pass_step_t *step,
                                   wh_text_t text, double seconds, wh_ir_judgement_t *out_judgement,
                                   wh_error_t *err);
// Judges a step's own IR, unless that has been done.
wh_status_t wh_pipeline_judge(wh_pipeline_t *pipeline, size_t index, double seconds,
                              wh_error_t *err);
// Judges all, and shares the time out among them.
wh_status_t wh_pipeline_judge_all(wh_pipeline_t *pipeline, double deadline, wh_error_t *err);

#endif

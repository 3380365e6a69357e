// oracle/run/run_verdict.h: the second half of a verdict: runs a module that has compiled.
#ifndef WH_ORACLE_RUN_RUN_VERDICT_H
#define WH_ORACLE_RUN_RUN_VERDICT_H

#include "oracle/compare/judgement.h"
#include "oracle/run/head_start.h"
#include "oracle/verdict.h"

// What the run that decided a verdict was given, and what came of it.
struct wh_run_record {
  wh_entry_calls_t calls;
  wh_judgement_t judgement;     // Only its finding is set unless there were results to judge.
  const wh_inquiry_t *inquiry;  // That of those results, or NULL.
  wh_weights_t *weights;        // With the parameters that were generated.
  size_t drawn_parameters;
  size_t input_sets;       // How many were judged.
  const char *input_kind;  // Of the last, if it was generated.
  wh_strings_t sizes;      // The dynamic ones that were drawn: of a failing set, or else of all.
  const char *lowered_because;
  bool is_reversed;  // The emulated GPU ran its waves from the last to the first.
};

// For a search, which has its own inputs, and needs no blame.
typedef struct {
  wh_entry_calls_t calls;  // What they lack is drawn.
  size_t more_input_sets;  // Drawn whole, and tried as long as it passes.
  wh_weights_t *weights;
} wh_quick_run_t;

// For both, `verdict` is a pass, with the compiled file as its output and the module that this was
// made from. `head_start` may be NULL.
wh_status_t wh_verdict_run(wh_arena_t *arena, const wh_subject_t *subject,
                           const wh_head_start_t *head_start, wh_verdict_t *verdict,
                           wh_error_t *err);
wh_status_t wh_verdict_run_quickly(wh_arena_t *arena, const wh_subject_t *subject,
                                   const wh_quick_run_t *quick, wh_verdict_t *verdict,
                                   wh_error_t *err);

#endif

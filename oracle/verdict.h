// oracle/verdict.h: the one function that takes a module and a program to a verdict.
#ifndef WH_ORACLE_VERDICT_H
#define WH_ORACLE_VERDICT_H

#include "oracle/inputs/elided.h"
#include "oracle/subject.h"

typedef struct wh_run_record wh_run_record_t;
typedef struct wh_head_start wh_head_start_t;

typedef struct {
  wh_findings_t findings;
  const char *phase;  // Where iree-compile failed, or NULL.
  double seconds;     // Of the one compile that decided.
  wh_text_t log;
  wh_module_t *module;  // What the culprits' indices refer to. NULL if it could not be read.
  wh_generated_weights_t generated_weights;  // `module` has them.

  // For a subject that is run. The strings may be NULL.
  bool has_run;
  const char *reference;  // "independent", "lowered", "user" or "against".
  const char *device;
  const char *stage;              // Of the compiler, where a mismatch arises.
  const wh_run_record_t *record;  // See oracle/run/run_verdict.h. It is not stored.
  wh_head_start_t *head_start;    // See oracle/run/head_start.h. Likewise.
} wh_verdict_t;

// Runs the program as the user would, in a process of its own, on the untouched file, but
// for any weights that are generated.
wh_status_t wh_verdict_reach(wh_arena_t *arena, const wh_subject_t *subject,
                             wh_verdict_t *out_verdict, wh_error_t *err);

bool wh_verdict_is_emulated(const wh_verdict_t *verdict);

// Replaces the verdict's findings by one that says why whittle cannot tell.
void wh_verdict_withhold(wh_arena_t *arena, wh_verdict_t *verdict, wh_class_t class,
                         const char *message);

#endif

// oracle/run/reference.h: where a module's right answers come from.
#ifndef WH_ORACLE_RUN_REFERENCE_H
#define WH_ORACLE_RUN_REFERENCE_H

#include "oracle/eval/evaluate.h"
#include "oracle/subject.h"

typedef struct wh_gaps wh_gaps_t;

typedef struct {
  const wh_module_t *module;  // The user's, a cut of it, or what the compiler made of it.
  wh_eval_settings_t settings;
  wh_gaps_t *gaps;  // See oracle/run/gaps.h. With NULL, an op that the evaluator lacks is the end.
} wh_reference_t;

// Its allowances are those of the types that the subject's flags demote to.
wh_reference_t wh_reference_of(const wh_subject_t *subject, const wh_module_t *module,
                               wh_weights_t *weights);

// Whether a value of this type can be an argument or a result of a variant, and keep its content.
// The runtime's interface mishandles what the compiler demotes or packs.
bool wh_reference_can_pass(const wh_reference_t *reference, const char *type);

// `calls` are to the user's module.
wh_status_t wh_reference_evaluate(wh_arena_t *arena, const wh_reference_t *reference,
                                  wh_entry_calls_t calls, wh_rounding_t rounding,
                                  wh_evaluation_t *out_evaluation, wh_error_t *err);

// A reference like `source`, on what a compiler has made of its module.
wh_reference_t wh_reference_on(wh_arena_t *arena, const wh_reference_t *source,
                               const wh_module_t *lowered);
// Likewise, from the subject's program's output. Its module is NULL if that cannot be read.
wh_status_t wh_reference_read(wh_arena_t *arena, const wh_subject_t *subject,
                              const wh_reference_t *source, const char *path,
                              wh_reference_t *out_lowered, wh_error_t *err);
// Gives a reference on the compiler's IR after `phase`. Its module is NULL if the compiler does not
// get that far. `reference` is on the subject's own module.
wh_status_t wh_reference_lower(wh_arena_t *arena, const wh_subject_t *subject,
                               const wh_reference_t *reference, const char *phase,
                               wh_reference_t *out_lowered, wh_error_t *err);

// The class and message for an evaluation that gave no answers.
wh_finding_t wh_evaluation_finding(wh_arena_t *arena, const wh_evaluation_t *evaluation);

#endif

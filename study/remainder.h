// study/remainder.h: what is left of a module once the ops that fail have been cut out.
#ifndef WH_STUDY_REMAINDER_H
#define WH_STUDY_REMAINDER_H

#include "oracle/subject.h"
#include "oracle/verdict.h"

typedef struct {
  wh_subject_t subject;
  // By op, its index in the user's module, or SIZE_MAX for a stand-in. Empty before the first cut.
  wh_indices_t originals;
  bool is_fed;            // Its inputs are fixed, as the evaluator's values.
  const char *bystander;  // The kind of an op that had to go with a failing one, untried. Or NULL.
} wh_remainder_t;

// SIZE_MAX if the user's module has no such op.
size_t wh_remainder_original(const wh_remainder_t *remainder, size_t index);

// Cuts `ops` out of the module of `verdict`, which is the remainder's. Their results become
// arguments, which a run feeds with the evaluator's values. Gives false if they cannot be cut out.
wh_status_t wh_remainder_cut(wh_arena_t *arena, const wh_verdict_t *verdict, wh_ops_t ops,
                             wh_remainder_t *remainder, bool *out_is_cut, wh_error_t *err);

// Makes `subject` that of an edited module, with no inputs but `calls`, which may be empty. Gives
// false if the toolchain cannot print it.
wh_status_t wh_subject_take_variant(wh_arena_t *arena, wh_module_t *variant, wh_entry_calls_t calls,
                                    wh_subject_t *subject, bool *out_is_taken, wh_error_t *err);

#endif

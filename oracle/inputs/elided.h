// oracle/inputs/elided.h: the weights that a module's file leaves out.
#ifndef WH_ORACLE_INPUTS_ELIDED_H
#define WH_ORACLE_INPUTS_ELIDED_H

#include "oracle/subject.h"
#include "oracle/verdict.h"

// Where a `dense_resource` has no blob, points `subject` at a copy with generated weights, in which
// every op keeps its line. Bytecode is left alone unless `module`, which may be NULL, has been read
// from it; its copy is text.
wh_status_t wh_elided_generate(wh_arena_t *arena, wh_subject_t *subject, const wh_module_t *module,
                               wh_generated_weights_t *out_weights, wh_error_t *err);

// Reads the subject's module as wh_syntax_read does, with its weights generated.
wh_status_t wh_elided_read(wh_arena_t *arena, wh_subject_t *subject, wh_module_t **out_module,
                           wh_generated_weights_t *out_weights, wh_error_t *err);

// Withholds a mismatch between two modules that were not given the same weights.
void wh_elided_excuse_difference(wh_arena_t *arena, const wh_generated_weights_t *first,
                                 const wh_generated_weights_t *second, wh_finding_t *finding);

// Whether a guessed shape or axis may be all that is wrong with `culprit`, which may be NULL.
bool wh_elided_may_explain(const wh_generated_weights_t *weights, const wh_op_t *culprit);

// As in "2 generated, since the file lacks them".
const char *wh_elided_describe(wh_arena_t *arena, const wh_generated_weights_t *weights);

#endif

// oracle/origin.h: where an op comes from in the user's terms: a line of Python, or an ONNX node.
//
// It goes by the text of locations alone, and opens no file that they name.
#ifndef WH_ORACLE_ORIGIN_H
#define WH_ORACLE_ORIGIN_H

#include "oracle/subject.h"
#include "oracle/verdict.h"

// Gives the subject's module with its locations, or NULL if it has none. Its ops have the indices
// that they have in a verdict's module.
wh_status_t wh_origins_read(wh_arena_t *arena, const wh_subject_t *subject,
                            const wh_module_t **out_located, wh_error_t *err);

// As "model.py:12" or "node Resize_3, from model.py:12". NULL if `located` is, or does not say.
const char *wh_origin_of(wh_arena_t *arena, const wh_module_t *located, size_t index);

// Sets the origin of each finding that has a culprit.
wh_status_t wh_verdict_add_origins(wh_arena_t *arena, const wh_subject_t *subject,
                                   wh_verdict_t *verdict, wh_error_t *err);

#endif

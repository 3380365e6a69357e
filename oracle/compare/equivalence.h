// oracle/compare/equivalence.h: whether two modules compute the same, going by the evaluator alone.
#ifndef WH_ORACLE_COMPARE_EQUIVALENCE_H
#define WH_ORACLE_COMPARE_EQUIVALENCE_H

#include "oracle/compare/judgement.h"
#include "oracle/compare/parting.h"

typedef struct {
  wh_judgement_t judgement;  // Its finding is a pass, a mismatch, or why whittle cannot tell.
  // If they differ: each side's first value that does, of those that lead to the results.
  const wh_value_t *parting[WH_SIDES];
  wh_entry_calls_t calls;  // The last that were judged.
  size_t input_sets;
  bool is_lowered;
  wh_strings_t sizes;  // The dynamic ones that were drawn.
} wh_equivalence_t;

// A module, and the subject that it was read from, whose program may lower it.
typedef struct {
  const wh_subject_t *subject;
  const wh_module_t *module;
} wh_side_t;

// The first side's subject has the plan. A function that it names must be in both, and otherwise
// each calls its own default.
wh_status_t wh_equivalence_judge(wh_arena_t *arena, wh_side_t first, wh_side_t second,
                                 wh_equivalence_t *out_equivalence, wh_error_t *err);

#endif

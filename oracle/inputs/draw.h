// oracle/inputs/draw.h: inputs for which a module has a right answer.
#ifndef WH_ORACLE_INPUTS_DRAW_H
#define WH_ORACLE_INPUTS_DRAW_H

#include "oracle/inputs/values.h"
#include "oracle/run/reference.h"

// An input that was not given has no element, or is missing from the end of its list.
bool wh_calls_lack_inputs(wh_entry_calls_t calls);

typedef struct wh_draw {
  wh_entry_calls_t calls;      // With every input.
  wh_evaluation_t evaluation;  // Of those, without rounding. Its outcome says if none would do.
  // NULL, or the first draw, if floats had to be narrowed since a cast left some elements
  // undefined. That harms no other element, and narrowing may take away what makes one of those
  // wrong.
  const struct wh_draw *unnarrowed;
} wh_draw_t;

// Generates what `given`, which are calls to `module`, lack. As long as the reference is undefined,
// or an op rejects its operands, it narrows the values that reach that op, or tries other sizes.
wh_status_t wh_inputs_draw(wh_arena_t *arena, const wh_module_t *module,
                           const wh_reference_t *reference, wh_entry_calls_t given, size_t set,
                           uint64_t seed, wh_draw_t *out_draw, wh_error_t *err);

// The sets of inputs that are worth trying, in order. Those with NaN and infinities come last.
wh_indices_t wh_input_sets_for(wh_arena_t *arena, const wh_module_t *module,
                               wh_entry_calls_t given);

// Generates the parameters that the module names and `weights` lack, into files that it adds.
// Fails with WH_LIMIT if they would take more than `bytes`.
wh_status_t wh_parameters_draw(wh_arena_t *arena, const wh_module_t *module, uint64_t seed,
                               size_t bytes, wh_weights_t *weights, size_t *out_count,
                               wh_error_t *err);

#endif

// oracle/inputs/uses.h: what a function's use of an argument says about its values.
#ifndef WH_ORACLE_INPUTS_USES_H
#define WH_ORACLE_INPUTS_USES_H

#include "ir/entry.h"

// Whether it is integers that a model turns into a condition or into a factor of zero or one.
bool wh_argument_is_mask(const wh_value_t *argument);

// For a vector of integers that an op takes as the shape of its static result, that shape.
bool wh_argument_spells_shape(const wh_module_t *module, const wh_value_t *argument,
                              wh_shape_t *out_shape);

// For each argument of `function`, whether `op` may depend on it.
const bool *wh_arguments_reaching(wh_arena_t *arena, const wh_module_t *module,
                                  const wh_op_t *function, const wh_op_t *op);

// The distinct static sizes of the op's first operand, largest first: the likely bounds of an
// index.
wh_ints_t wh_operand_sizes(wh_arena_t *arena, const wh_op_t *op);

#endif

// ir/likeness.h: tells ops that do the same, as those of a model's repeated layers do.
#ifndef WH_IR_LIKENESS_H
#define WH_IR_LIKENESS_H

#include "base/key.h"
#include "ir/module.h"

// Equal for ops of one kind, on the same types.
wh_key_t wh_op_outline(const wh_op_t *op);
// Likewise, but they must also have the same attributes, regions and small constant operands.
wh_key_t wh_op_likeness(const wh_module_t *module, const wh_op_t *op);

// The first of each likeness among `ops`.
wh_ops_t wh_ops_distinct(wh_arena_t *arena, const wh_module_t *module, wh_ops_t ops);

// The ops of `module` that stand as `model` does in `cut`, which was cut from it: they are like it,
// and have the neighbours that it has kept.
wh_ops_t wh_ops_matching(wh_arena_t *arena, const wh_module_t *module, const wh_module_t *cut,
                         const wh_op_t *model);

#endif

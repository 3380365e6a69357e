// fuzz/generate/recipes.h: the ops of StableHLO that roles cannot describe, since they have a
// region or a structured attribute, or take their result's shape from its type.
#ifndef WH_FUZZ_GENERATE_RECIPES_H
#define WH_FUZZ_GENERATE_RECIPES_H

#include "fuzz/generate/step.h"

// As wh_step_propose.
typedef bool wh_recipe_t(wh_step_t *step);

// NULL if the row's arguments are all that there is to go by.
wh_recipe_t *wh_recipe_find(const wh_op_row_t *row);

#endif

// oracle/inputs/parameters.h: the values of a weight that nobody gave.
#ifndef WH_ORACLE_INPUTS_PARAMETERS_H
#define WH_ORACLE_INPUTS_PARAMETERS_H

#include "ir/data/array.h"

// Gives `array`, whose element and shape are set, the content that follows from `seed` and `name`.
// If it is a splat, only one element is drawn.
void wh_weight_draw(wh_arena_t *arena, uint64_t seed, const char *name, wh_array_t *array);

#endif

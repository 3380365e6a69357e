// oracle/shapes/sizer.h: chooses dynamic sizes that agree with all that a module says.
//
// That is its static types, the ops' shape rules, and the ranges that it promises. The module is
// not changed, so a size may follow from an op whose own shapes could not be.
#ifndef WH_ORACLE_SHAPES_SIZER_H
#define WH_ORACLE_SHAPES_SIZER_H

#include "ir/module.h"

typedef struct wh_sizer wh_sizer_t;

wh_sizer_t *wh_sizer_create(wh_arena_t *arena, const wh_module_t *module);
// Forgets every choice.
void wh_sizer_restart(wh_sizer_t *sizer);

// WH_DYNAMIC if more than one size is still possible.
int64_t wh_sizer_known(const wh_sizer_t *sizer, const wh_value_t *value, size_t axis);
// False, with nothing changed, if the dimension cannot have that size.
bool wh_sizer_set(wh_sizer_t *sizer, const wh_value_t *value, size_t axis, int64_t size);
// Sets the possible size that is nearest to `wanted`, and gives it. Gives `wanted` if it finds
// none.
int64_t wh_sizer_choose(wh_sizer_t *sizer, const wh_value_t *value, size_t axis, int64_t wanted);
// A guess for ops with no rule: an operand of its result's rank has that result's sizes.
void wh_sizer_assume_shapes_stay(wh_sizer_t *sizer);

// Of all the values that have a dynamic type. A size that is still open counts as `open`.
double wh_sizer_count_elements(const wh_sizer_t *sizer, int64_t open);

#endif

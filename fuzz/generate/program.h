// fuzz/generate/program.h: a generated program, and what a batch lets its generator use.
#ifndef WH_FUZZ_GENERATE_PROGRAM_H
#define WH_FUZZ_GENERATE_PROGRAM_H

#include "fuzz/coverage.h"
#include "fuzz/dice.h"
#include "ir/data/array.h"
#include "oracle/ops/op.h"

// An op or a motif of a program.
typedef struct {
  const char *name;
  const char *feature;  // The name, with what else the generator steers by.
} wh_ingredient_t;

typedef WH_LIST(wh_ingredient_t) wh_ingredients_t;

typedef struct {
  const char *name;  // Of its function. NULL for a module's only entry point.
  const char *text;
  wh_arrays_t inputs;  // Those that it lacks are to be drawn.
  wh_ingredients_t ingredients;
  wh_indices_t makers;  // For each result, the ingredient that gives it. Empty if that is unknown.
  wh_strings_t table_ops;  // Those that its motifs have picked from the op table.
} wh_fuzz_program_t;

// Each batch leaves out most ops and some types, so that the rest meet each other more often.
typedef struct {
  wh_dice_t *dice;
  const wh_coverage_t *coverage;
  const char *target;  // Its name.
  wh_elements_t elements;
} wh_swarm_t;

// NULL if the set is empty. Of complex numbers, it gives those of f32.
const wh_element_t *wh_elements_pick(wh_dice_t *dice, wh_elements_t elements);
// The set that has only `element`. It is empty for a rare type.
wh_elements_t wh_elements_of(const wh_element_t *element);

// A tensor of one value throughout.
wh_array_t wh_array_of_number(wh_arena_t *arena, const wh_element_t *element, wh_shape_t shape,
                              double number);
wh_array_t wh_array_of_ints(wh_arena_t *arena, const wh_element_t *element, wh_shape_t shape,
                            wh_ints_t ints);

// As in "1, 2, 3".
const char *wh_ints_spell(wh_arena_t *arena, wh_ints_t ints);
wh_ints_t wh_ints_of_shape(wh_arena_t *arena, wh_shape_t shape);
// It reads back as a float, and never as an integer.
const char *wh_real_spell(wh_arena_t *arena, double number);

#endif

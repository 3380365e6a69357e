// fuzz/generate/letters.h: operands' shapes from a row's letters. oracle/shapes/site.h has their
// grammar.
#ifndef WH_FUZZ_GENERATE_LETTERS_H
#define WH_FUZZ_GENERATE_LETTERS_H

#include "fuzz/generate/program.h"

typedef struct {
  wh_strings_t operands;  // The letters of each.
  int64_t sizes[128];     // By letter. Zero is not chosen yet.
  wh_shape_t batch;
} wh_letters_t;

// Takes one of the row's forms.
wh_letters_t wh_letters_choose(wh_arena_t *arena, wh_dice_t *dice, const wh_op_row_t *row);
// The number of axes that an operand's letters name, without any batch.
size_t wh_letters_rank(const char *operand);
// Gives the letters the sizes of `shape`. False if it does not fit them.
bool wh_letters_bind(wh_letters_t *letters, const char *operand, wh_shape_t shape);
// Letters with no size yet, and dots, take that of their axis in `spare`, which has enough axes.
wh_shape_t wh_letters_shape(wh_letters_t *letters, const char *operand, wh_shape_t spare);

#endif

// fuzz/generate/letters.c: binds letters to sizes.
#include "fuzz/generate/letters.h"

#include <string.h>

#include "base/regex.h"

wh_letters_t wh_letters_choose(wh_arena_t *arena, wh_dice_t *dice, const wh_op_row_t *row) {
  if (!row->letters) return (wh_letters_t){0};
  wh_strings_t forms = wh_strings_split(arena, row->letters, "|");
  const char *form = wh_regex_replace(arena, wh_regex_of("->.*"), WH_DICE_ITEM(dice, forms), "");
  return (wh_letters_t){wh_strings_split(arena, form, ",")};
}

static const char *named_axes(const char *operand) {
  return operand + strspn(operand, "?*");
}

size_t wh_letters_rank(const char *operand) {
  return strlen(named_axes(operand));
}

bool wh_letters_bind(wh_letters_t *letters, const char *operand, wh_shape_t shape) {
  size_t rank = wh_letters_rank(operand);
  if (shape.rank < rank || (shape.rank > rank && !strchr(operand, '*'))) return false;
  letters->batch = shape;
  letters->batch.rank -= rank;
  return wh_shape_equal(
      shape,
      wh_letters_shape(letters, operand, wh_shape_without(shape, WH_AXES(0, letters->batch.rank))));
}

wh_shape_t wh_letters_shape(wh_letters_t *letters, const char *operand, wh_shape_t spare) {
  wh_shape_t shape = strchr(operand, '*') ? letters->batch : WH_SCALAR;
  const char *axes = named_axes(operand);
  for (size_t i = 0; axes[i]; i++) {
    int64_t *size = &letters->sizes[axes[i] & 127];
    if (!*size || axes[i] == '.') *size = spare.dims[i];
    shape.dims[shape.rank++] = *size;
  }
  return shape;
}

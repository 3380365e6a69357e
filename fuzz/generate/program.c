// fuzz/generate/program.c: sets of element types, small arrays, and the spelling of numbers.
#include "fuzz/generate/program.h"

#include <inttypes.h>

#include "base/map.h"

// In the order of their bits in a set.
static const char *const element_names[] = {"i1",  "i8",   "i16",  "i32",  "i64",
                                            "ui8", "ui16", "ui32", "ui64", "index",
                                            "f16", "bf16", "f32",  "f64",  "complex<f32>"};

const wh_element_t *wh_elements_pick(wh_dice_t *dice, wh_elements_t elements) {
  double weights[WH_COUNT_OF(element_names)];
  for (size_t i = 0; i < WH_COUNT_OF(weights); i++) weights[i] = elements >> i & 1;
  if (!elements) return NULL;
  return wh_element_find(
      wh_intern_string(element_names[wh_dice_weighted(dice, weights, WH_COUNT_OF(weights))]));
}

wh_elements_t wh_elements_of(const wh_element_t *element) {
  for (size_t i = 0; i < WH_COUNT_OF(element_names); i++) {
    if (wh_string_equal(element->name, element_names[i])) return 1U << i;
  }
  return 0;
}

const char *wh_ints_spell(wh_arena_t *arena, wh_ints_t ints) {
  wh_strings_t words = {0};
  for (size_t i = 0; i < ints.count; i++)
    WH_PUSH(arena, words, wh_string_format(arena, "%" PRId64, ints.items[i]));
  return wh_strings_join(arena, words, ", ");
}

wh_ints_t wh_ints_of_shape(wh_arena_t *arena, wh_shape_t shape) {
  return (wh_ints_t){wh_arena_copy(arena, shape.dims, shape.rank, sizeof(int64_t)), shape.rank,
                     shape.rank};
}

const char *wh_real_spell(wh_arena_t *arena, double number) {
  return wh_string_format(arena, "%.6e", number);
}

wh_array_t wh_array_of_number(wh_arena_t *arena, const wh_element_t *element, wh_shape_t shape,
                              double number) {
  wh_array_t array = {element, shape};
  unsigned char *bytes = wh_array_allocate(arena, &array);
  uint64_t bits = element->kind == WH_INTEGER ? (uint64_t)(int64_t)number
                                              : wh_real_to_bits(wh_element_number(element), number);
  for (int64_t i = 0; i < wh_array_count_numbers(&array); i++)
    wh_array_store(&array, bytes, i, bits);
  return array;
}

wh_array_t wh_array_of_ints(wh_arena_t *arena, const wh_element_t *element, wh_shape_t shape,
                            wh_ints_t ints) {
  wh_array_t array = {element, shape};
  unsigned char *bytes = wh_array_allocate(arena, &array);
  for (size_t i = 0; i < ints.count; i++)
    wh_array_store(&array, bytes, (int64_t)i, (uint64_t)ints.items[i]);
  return array;
}

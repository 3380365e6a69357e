// ir/data/array.c: reads and writes the numbers of an array.
#include "ir/data/array.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_NUMBER = 400 };

int64_t wh_array_count_numbers(const wh_array_t *array) {
  return wh_shape_count(array->shape) * wh_element_parts(array->element);
}

uint64_t wh_array_bits(const wh_array_t *array, int64_t number) {
  if (array->is_splat) number = array->element->part ? number % 2 : 0;
  size_t size = wh_element_bytes(wh_element_number(array->element));
  uint64_t bits = 0;
  memcpy(&bits, array->bytes + (size_t)number * size, size);
  return bits;
}

int64_t wh_array_int(const wh_array_t *array, int64_t number) {
  return wh_int_wrap(array->element, (int64_t)wh_array_bits(array, number));
}

double wh_array_real(const wh_array_t *array, int64_t number) {
  if (array->element->kind == WH_INTEGER)
    return wh_int_to_real(array->element, wh_array_int(array, number));
  return wh_real_from_bits(wh_element_number(array->element), wh_array_bits(array, number));
}

unsigned char *wh_array_allocate(wh_arena_t *arena, wh_array_t *array) {
  size_t count = array->is_splat ? 1 : (size_t)wh_shape_count(array->shape);
  unsigned char *bytes = wh_arena_alloc(arena, count, wh_element_bytes(array->element));
  array->bytes = bytes;
  return bytes;
}

void wh_array_store(const wh_array_t *array, unsigned char *bytes, int64_t number, uint64_t bits) {
  const wh_element_t *type = wh_element_number(array->element);
  bits &= UINT64_MAX >> (64 - type->bits);
  memcpy(bytes + (size_t)number * wh_element_bytes(type), &bits, wh_element_bytes(type));
}

wh_text_t wh_array_raw(wh_arena_t *arena, const wh_array_t *array) {
  size_t size = wh_element_bytes(array->element);
  size_t count = (size_t)wh_shape_count(array->shape);
  if (!array->is_splat) return (wh_text_t){(const char *)array->bytes, count * size};
  char *bytes = wh_arena_alloc(arena, count, size);
  for (size_t i = 0; i < count; i++) memcpy(bytes + i * size, array->bytes, size);
  return (wh_text_t){bytes, count * size};
}

wh_text_t wh_array_packed(wh_arena_t *arena, const wh_array_t *array) {
  size_t bits = array->element->bits;
  if (bits != 2 && bits != 4) return wh_array_raw(arena, array);
  size_t count = (size_t)wh_shape_count(array->shape);
  unsigned char *bytes = WH_NEW(arena, unsigned char, (count * bits + 7) / 8);
  for (size_t i = 0; i < count; i++)
    bytes[i * bits / 8] |=
        (unsigned char)((wh_array_bits(array, (int64_t)i) & ((1U << bits) - 1)) << (i * bits % 8));
  return (wh_text_t){(const char *)bytes, (count * bits + 7) / 8};
}

wh_array_t wh_array_convert(wh_arena_t *arena, const wh_array_t *array,
                            const wh_element_t *element) {
  if (element == array->element) return *array;
  wh_array_t converted = {element, array->shape};
  unsigned char *bytes = wh_array_allocate(arena, &converted);
  for (int64_t i = 0, count = wh_array_count_numbers(array); i < count; i++) {
    wh_array_store(&converted, bytes, i,
                   element->kind == WH_INTEGER
                       ? (uint64_t)wh_array_int(array, i)
                       : wh_real_to_bits(wh_element_number(element), wh_array_real(array, i)));
  }
  return converted;
}

wh_array_t wh_array_copy(wh_arena_t *arena, const wh_array_t *array) {
  wh_array_t copy = *array;
  copy.bytes =
      wh_arena_copy(arena, array->bytes, array->is_splat ? 1 : (size_t)wh_shape_count(array->shape),
                    wh_element_bytes(array->element));
  return copy;
}

// A signless integer may be written with either sign's range.
static bool read_integer(const wh_element_t *element, const char *word, uint64_t *out_bits) {
  char *end = NULL;
  errno = 0;
  uint64_t all = UINT64_MAX >> (64 - element->bits);
  if (word[0] == '-') {
    int64_t number = strtoll(word, &end, 10);
    *out_bits = (uint64_t)number & all;
    return !errno && !*end && end != word && number >= -(int64_t)(all / 2) - 1;
  }
  *out_bits = strtoull(word, &end, strncasecmp(word, "0x", 2) == 0 ? 16 : 10);
  return !errno && !*end && end != word && *out_bits <= all;
}

bool wh_number_read(const wh_element_t *element, wh_text_t text, uint64_t *out_bits) {
  char word[LONGEST_NUMBER];
  if (text.size == 0 || text.size >= sizeof word) return false;
  memcpy(word, text.data, text.size);
  word[text.size] = '\0';
  if (element->kind == WH_INTEGER) {
    *out_bits = strcasecmp(word, "true") == 0;
    return *out_bits || strcasecmp(word, "false") == 0 || read_integer(element, word, out_bits);
  }
  if (strncasecmp(word, "0x", 2) == 0 && !strpbrk(word, ".pP"))
    return read_integer(element, word, out_bits);
  char *end = NULL;
  *out_bits = wh_real_to_bits(element, strtod(word, &end));
  return end != word && !*end;
}

const char *wh_number_spell(wh_arena_t *arena, const wh_element_t *element, uint64_t bits) {
  if (element->kind == WH_INTEGER) {
    return element->is_unsigned
               ? wh_string_format(arena, "%" PRIu64, bits)
               : wh_string_format(arena, "%" PRId64, wh_int_wrap(element, (int64_t)bits));
  }
  double number = wh_real_from_bits(element, bits);
  if (isnan(number)) return "nan";
  if (number == trunc(number) && fabs(number) < 1e9) return wh_string_format(arena, "%.0f", number);
  for (int digits = 1;; digits++) {
    const char *text = wh_string_format(arena, "%.*g", digits, number);
    if (wh_real_round(element, strtod(text, NULL)) == number) return text;
  }
}

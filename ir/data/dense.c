// ir/data/dense.c: reads and spells the numbers of MLIR's dense constants.
#include "ir/data/dense.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/encoding.h"
#include "base/regex.h"
#include "ir/attribute.h"
#include "ir/constant.h"
#include "ir/text/resources.h"
#include "ir/text/scan.h"

enum { ALIGNMENT_BYTES = 4, NO_DIGIT = 0x100 };

// False unless `digits` are pairs of hexadecimal digits.
static bool decode_hex(wh_arena_t *arena, wh_text_t digits, wh_text_t *out_bytes) {
  unsigned values[256];
  for (size_t i = 0; i < WH_COUNT_OF(values); i++) values[i] = NO_DIGIT;
  for (unsigned i = 0; i < 16; i++)
    values[(int)"0123456789abcdef"[i]] = values[(int)"0123456789ABCDEF"[i]] = i;
  const unsigned char *pairs = (const unsigned char *)digits.data;
  unsigned char *bytes = WH_NEW(arena, unsigned char, digits.size / 2);
  unsigned seen = 0;
  for (size_t i = 0; i < digits.size / 2; i++) {
    unsigned byte = values[pairs[2 * i]] << 4 | values[pairs[2 * i + 1]];
    seen |= byte;
    bytes[i] = (unsigned char)byte;
  }
  *out_bytes = (wh_text_t){(const char *)bytes, digits.size / 2};
  return digits.size % 2 == 0 && seen < NO_DIGIT;
}

static const char *spell_type(wh_arena_t *arena, const wh_array_t *array) {
  return wh_shape_spell(arena, array->shape, array->element->name);
}

wh_status_t wh_array_read_bytes(wh_arena_t *arena, wh_text_t bytes, wh_array_t *array,
                                wh_error_t *err) {
  size_t count = (size_t)wh_shape_count(array->shape);
  size_t size = wh_element_bytes(array->element);
  array->bytes = (const unsigned char *)bytes.data;
  if (bytes.size % size == 0 && bytes.size / size == count) return WH_OK;
  unsigned bits = array->element->bits;
  if (bits >= 8 || 8 % bits || bytes.size != (count + 8 / bits - 1) / (8 / bits)) {
    return wh_error_set(err, WH_INVALID, "it has %zu byte%s, but %s takes %.0f", bytes.size,
                        wh_plural(bytes.size), spell_type(arena, array),
                        (double)count * (double)size);
  }
  unsigned char *unpacked = wh_array_allocate(arena, array);
  for (size_t i = 0; i < count; i++) {
    unsigned byte = (unsigned char)bytes.data[i * bits / 8];
    wh_array_store(array, unpacked, (int64_t)i, byte >> (i * bits % 8));
  }
  return WH_OK;
}

static bool next_word(wh_text_t *rest, const char *separators, wh_text_t *out_word) {
  const char *end = rest->data + rest->size;
  const char *start = rest->data;
  while (start < end && strchr(separators, *start)) start++;
  const char *stop = start;
  while (stop < end && !strchr(separators, *stop)) stop++;
  *out_word = wh_text_between(start, stop);
  *rest = wh_text_between(stop, end);
  return out_word->size;
}

wh_status_t wh_array_read_numbers(wh_arena_t *arena, wh_text_t text, const char *separators,
                                  wh_array_t *array, wh_error_t *err) {
  const wh_element_t *part = array->element->part;
  size_t count = 0;
  wh_text_t word;
  for (wh_text_t rest = text; next_word(&rest, separators, &word);) count++;
  array->is_splat = count == (part ? 2 : 1);
  if (!array->is_splat &&
      (count % (part ? 2 : 1) || (int64_t)count / (part ? 2 : 1) != wh_shape_count(array->shape))) {
    return wh_error_set(err, WH_INVALID, "it has %zu number%s, but %s takes %.0f", count,
                        wh_plural(count), spell_type(arena, array),
                        (double)wh_shape_count(array->shape) * (part ? 2 : 1));
  }
  unsigned char *bytes = wh_array_allocate(arena, array);
  for (int64_t i = 0; next_word(&text, separators, &word); i++) {
    uint64_t bits = 0;
    if (!wh_number_read(part ? part : array->element, word, &bits)) {
      word = wh_text_of(wh_string_shorten(arena, word, 40));
      return wh_error_set(err, WH_INVALID, "'%s' is no %s", wh_string_printable(arena, word),
                          array->element->name);
    }
    wh_array_store(array, bytes, i, bits);
  }
  return WH_OK;
}

// `literal` is "0x...", with its quotes.
static wh_status_t read_hex(wh_arena_t *arena, wh_text_t literal, size_t skipped, wh_array_t *array,
                            wh_error_t *err) {
  size_t head = strlen("\"0x") + 2 * skipped;
  wh_text_t bytes;
  if (literal.size <= head || !wh_text_starts_with(literal, "\"0x") ||
      !decode_hex(arena, (wh_text_t){literal.data + head, literal.size - head - 1}, &bytes)) {
    return wh_error_set(err, WH_INVALID, "it is not hexadecimal");
  }
  bool may_be_bits = array->element->bits == 1 && wh_shape_count(array->shape) <= 8;
  array->is_splat = !skipped && !may_be_bits && bytes.size == wh_element_bytes(array->element);
  array->bytes = (const unsigned char *)bytes.data;
  return array->is_splat ? WH_OK : wh_array_read_bytes(arena, bytes, array, err);
}

static wh_status_t read_resource(wh_arena_t *arena, const wh_module_t *module, const char *key,
                                 wh_array_t *array, wh_error_t *err) {
  wh_text_t blob = wh_resources_find_blob(module->definitions->resources, wh_text_of(key));
  if (!blob.data) {
    return wh_error_set(err, WH_INVALID,
                        "the weight '%s', a %s, is missing: the module has no such resource", key,
                        spell_type(arena, array));
  }
  wh_status_t status = read_hex(arena, blob, ALIGNMENT_BYTES, array, err);
  return status == WH_OK ? WH_OK : wh_error_wrap(err, status, "the weight '%s'", key);
}

static wh_status_t find_element(const char *type, wh_array_t *array, wh_error_t *err) {
  array->element = wh_element_find(type);
  return array->element ? WH_OK : wh_error_set(err, WH_UNAVAILABLE, "the type %s", type);
}

static wh_status_t read_dense(wh_arena_t *arena, const wh_module_t *module, const wh_dense_t *dense,
                              wh_array_t *array, wh_error_t *err) {
  WH_TRY(find_element(wh_module_resolve(module, dense->type.element), array, err));
  array->shape = wh_shape_of_type(&dense->type);
  if (wh_shape_count(array->shape) < 0)
    return wh_error_set(err, WH_INVALID, "%s has no size", spell_type(arena, array));
  if (dense->is_resource) return read_resource(arena, module, dense->content, array, err);
  wh_text_t content = wh_text_of(dense->content);
  const wh_text_t *literal = wh_map_get(&module->definitions->literals, content);
  if (literal || dense->content[0] == '"')
    return read_hex(arena, literal ? *literal : content, 0, array, err);
  return wh_array_read_numbers(arena, content, "[](), \t\r\n", array, err);
}

// Numbers such as `3 : si64`, `0.5` and `true`, which take the type of the first.
static wh_status_t read_scalars(wh_arena_t *arena, const char *text, wh_array_t *array,
                                wh_error_t *err) {
  wh_match_t match;
  const char *type = wh_regex_test("true|false", text) ? "i1"
                     : wh_regex_test("\\d\\.", text)   ? "f64"
                                                       : "i64";
  if (wh_regex_find(wh_regex_of("(?|: (\\w+)|^array<(\\w+))"), wh_text_of(text), &match))
    type = wh_string_copy(arena, match.groups[1]);
  WH_TRY(find_element(type, array, err));
  const char *numbers = wh_regex_replace(arena, wh_regex_of(" : \\w+|^array<\\w+"), text, "");
  if (text[0] == '[' || text[0] == 'a')
    array->shape = WH_SHAPE((int64_t)wh_strings_split(arena, numbers, "[]:>, ").count);
  return wh_array_read_numbers(arena, wh_text_of(numbers), "[]:>, ", array, err);
}

wh_status_t wh_attr_read_array(wh_arena_t *arena, const wh_module_t *module, const char *attr,
                               wh_array_t *out_array, wh_error_t *err) {
  *out_array = (wh_array_t){0};
  wh_dense_t dense;
  if (wh_attr_decode_dense(arena, attr, &dense))
    return read_dense(arena, module, &dense, out_array, err);
  if (wh_regex_test("\\A(array<|\\[\\]|\\[?(-?\\d|true\\b|false\\b))", attr))
    return read_scalars(arena, attr, out_array, err);
  return wh_error_set(err, WH_UNAVAILABLE, "the attribute %s",
                      wh_string_shorten(arena, wh_text_of(attr), 60));
}

// MLIR wants a point in every float, and has no words for what is not finite.
static const char *spell_number(wh_arena_t *arena, const wh_array_t *array, int64_t number) {
  const wh_element_t *type = wh_element_number(array->element);
  uint64_t bits = wh_array_bits(array, number);
  if (type->bits == 1) return bits & 1 ? "true" : "false";
  if (!isfinite(wh_array_real(array, number))) return wh_string_format(arena, "0x%" PRIX64, bits);
  const char *text = wh_number_spell(arena, type, bits);
  if (type->kind == WH_INTEGER) return text;
  return wh_regex_replace(arena, wh_regex_of("^-?\\d+(?=e|$)"), text, "$0.0");
}

static void add_nested(wh_buffer_t *text, const wh_array_t *array, size_t axis, int64_t *position) {
  if (axis < array->shape.rank && !array->is_splat) {
    wh_buffer_add(text, "[");
    for (int64_t i = 0; i < array->shape.dims[axis]; i++) {
      if (i) wh_buffer_add(text, ", ");
      add_nested(text, array, axis + 1, position);
    }
    wh_buffer_add(text, "]");
    return;
  }
  int64_t at = (*position)++;
  if (array->element->part) {
    wh_buffer_format(text, "(%s,%s)", spell_number(text->arena, array, 2 * at),
                     spell_number(text->arena, array, 2 * at + 1));
  } else {
    wh_buffer_add(text, spell_number(text->arena, array, at));
  }
}

void wh_buffer_add_hex(wh_buffer_t *buffer, wh_text_t bytes) {
  static const char digits[] = "0123456789ABCDEF";
  for (size_t i = 0; i < bytes.size; i++) {
    unsigned char byte = (unsigned char)bytes.data[i];
    wh_buffer_append(buffer, (wh_text_t){(char[]){digits[byte >> 4], digits[byte & 15]}, 2});
  }
}

const char *wh_array_spell_dense(wh_arena_t *arena, const wh_array_t *array) {
  int64_t count = wh_shape_count(array->shape);
  wh_buffer_t text = {.arena = arena};
  wh_buffer_add(&text, "dense<");
  // Releases disagree on what hexadecimal means for i1.
  if (count > WH_MOST_SMALL_ELEMENTS && !array->is_splat && array->element->bits >= 8) {
    wh_buffer_add(&text, "\"0x");
    wh_buffer_add_hex(&text, wh_array_raw(arena, array));
    wh_buffer_add(&text, "\"");
  } else if (count) {
    add_nested(&text, array, 0, &(int64_t){0});
  }
  wh_buffer_add(&text, ">");
  return wh_buffer_string(&text);
}

// ir/data/npy.c: reads and writes `.npy` files: a magic string, a version, a Python dictionary, and
// the elements.
#include "ir/data/npy.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/regex.h"
#include "ir/data/dense.h"

#define MAGIC "\x93NUMPY"
// Other writers than NumPy quote and space the dictionary in their own ways.
#define QUOTE "['\"]"
#define FIELD(name) QUOTE name QUOTE "\\s*:\\s*"

enum { VERSION_AT = 6, LENGTH_AT = 8, HEADER_ALIGNMENT = 64, NEWEST_VERSION = 3 };

static const char *const types[][2] = {
    {"b1", "i1"},  {"i1", "i8"},   {"i2", "i16"},          {"i4", "i32"},           {"i8", "i64"},
    {"u1", "ui8"}, {"u2", "ui16"}, {"u4", "ui32"},         {"u8", "ui64"},          {"f2", "f16"},
    {"f4", "f32"}, {"f8", "f64"},  {"c8", "complex<f32>"}, {"c16", "complex<f64>"},
};

static const char *code_of(const wh_element_t *element) {
  for (size_t i = 0; i < WH_COUNT_OF(types); i++) {
    if (wh_string_equal(types[i][1], element->name)) return types[i][0];
  }
  return NULL;
}

bool wh_npy_can_hold(const wh_element_t *element) {
  return code_of(element) != NULL;
}

static wh_status_t take_header(wh_text_t *rest, wh_text_t *out_header, wh_error_t *err) {
  if (wh_text_starts_with(*rest, "PK"))
    return wh_error_set(err, WH_INVALID,
                        "it is an archive, such as .npz; unzip it, and name one .npy file");
  if (rest->size < LENGTH_AT + 4 || !wh_text_starts_with(*rest, MAGIC))
    return wh_error_set(err, WH_INVALID, "it is no .npy file");
  int version = (unsigned char)rest->data[VERSION_AT];
  if (version < 1 || version > NEWEST_VERSION)
    return wh_error_set(err, WH_INVALID,
                        "it is a .npy file of version %d, and whittle reads 1 to %d", version,
                        NEWEST_VERSION);
  size_t width = version == 1 ? 2 : 4;
  size_t length = 0;
  memcpy(&length, rest->data + LENGTH_AT, width);
  if (length > rest->size - LENGTH_AT - width)
    return wh_error_set(err, WH_INVALID, "it is cut short");
  *out_header = (wh_text_t){rest->data + LENGTH_AT + width, length};
  *rest = wh_text_between(out_header->data + length, rest->data + rest->size);
  return WH_OK;
}

static wh_status_t read_type(wh_arena_t *arena, wh_text_t header, wh_array_t *array,
                             wh_error_t *err) {
  wh_match_t code;
  wh_match_t dims;
  if (!wh_regex_find(wh_regex_of(FIELD("descr") QUOTE "[<>|=]?(\\w+)" QUOTE), header, &code) ||
      !wh_regex_find(wh_regex_of(FIELD("fortran_order") "(True|False)"), header, NULL) ||
      !wh_regex_find(wh_regex_of(FIELD("shape") "\\(((?:\\s*\\d+L?\\s*,?)*+)\\s*\\)"), header,
                     &dims)) {
    return wh_error_set(err, WH_INVALID, "it holds no plain array");
  }
  for (size_t i = 0; i < WH_COUNT_OF(types); i++) {
    if (wh_text_equal(code.groups[1], types[i][0])) array->element = wh_element_find(types[i][1]);
  }
  if (!array->element) {
    return wh_error_set(err, WH_INVALID,
                        "NumPy's type '%s' is no tensor's; give raw bytes, as in 4xbf16=@x.bin",
                        wh_string_shorten(arena, code.groups[1], 20));
  }
  wh_strings_t sizes = wh_strings_split(arena, wh_string_copy(arena, dims.groups[1]), ",L \t\r\n");
  for (size_t i = 0; i < sizes.count && i < WH_MAX_RANK; i++)
    array->shape.dims[array->shape.rank++] = strtoll(sizes.items[i], NULL, 10);
  if (sizes.count > WH_MAX_RANK || wh_shape_count(array->shape) < 0)
    return wh_error_set(err, WH_INVALID, "its shape is too large");
  return WH_OK;
}

static void swap_bytes(wh_arena_t *arena, wh_array_t *array) {
  const unsigned char *swapped = array->bytes;
  unsigned char *bytes = wh_array_allocate(arena, array);
  size_t size = wh_element_bytes(wh_element_number(array->element));
  for (size_t i = 0, total = wh_array_raw(arena, array).size; i < total; i++)
    bytes[i] = swapped[i ^ (size - 1)];
}

static void leave_fortran_order(wh_arena_t *arena, wh_array_t *array) {
  const unsigned char *columns = array->bytes;
  unsigned char *bytes = wh_array_allocate(arena, array);
  size_t size = wh_element_bytes(array->element);
  int64_t index[WH_MAX_RANK] = {0};
  for (int64_t i = 0, count = wh_shape_count(array->shape); i < count; i++) {
    int64_t from = 0;
    for (size_t axis = array->shape.rank; axis-- > 0;)
      from = from * array->shape.dims[axis] + index[axis];
    memcpy(bytes + (size_t)i * size, columns + (size_t)from * size, size);
    wh_shape_next(&array->shape, index);
  }
}

// To NumPy any byte but zero is true, and to whittle only the lowest bit counts.
static void tidy_booleans(wh_arena_t *arena, wh_array_t *array) {
  const unsigned char *given = array->bytes;
  unsigned char *bytes = wh_array_allocate(arena, array);
  for (int64_t i = 0, count = wh_shape_count(array->shape); i < count; i++)
    bytes[i] = given[i] != 0;
}

wh_status_t wh_npy_read(wh_arena_t *arena, wh_text_t *rest, wh_array_t *out_array,
                        wh_error_t *err) {
  *out_array = (wh_array_t){0};
  wh_text_t header = {0};
  WH_TRY(take_header(rest, &header, err));
  WH_TRY(read_type(arena, header, out_array, err));
  size_t count = (size_t)wh_shape_count(out_array->shape);
  size_t size = wh_element_bytes(out_array->element);
  if (count > rest->size / size) return wh_error_set(err, WH_INVALID, "it is cut short");
  out_array->bytes = (const unsigned char *)rest->data;
  *rest = (wh_text_t){rest->data + count * size, rest->size - count * size};
  if (out_array->element == WH_BOOL) tidy_booleans(arena, out_array);
  if (wh_regex_find(wh_regex_of(FIELD("descr") QUOTE ">"), header, NULL))
    swap_bytes(arena, out_array);
  if (wh_regex_find(wh_regex_of(FIELD("fortran_order") "True"), header, NULL))
    leave_fortran_order(arena, out_array);
  return WH_OK;
}

wh_pieces_t wh_npy_print(wh_arena_t *arena, const wh_array_t *array) {
  wh_buffer_t header = {.arena = arena};
  wh_buffer_append(&header, (wh_text_t){MAGIC "\1\0\0", LENGTH_AT + 2});
  wh_buffer_format(&header, "{'descr': '%c%s', 'fortran_order': False, 'shape': (",
                   array->element->bits > 8 ? '<' : '|', code_of(array->element));
  for (size_t axis = 0; axis < array->shape.rank; axis++)
    wh_buffer_format(&header, "%s%" PRId64, axis ? ", " : "", array->shape.dims[axis]);
  wh_buffer_add(&header, array->shape.rank == 1 ? ",), }" : "), }");
  while ((header.size + 1) % HEADER_ALIGNMENT) wh_buffer_add(&header, " ");
  wh_buffer_add(&header, "\n");
  uint16_t length = (uint16_t)(header.size - LENGTH_AT - 2);
  memcpy(header.data + LENGTH_AT, &length, sizeof length);
  wh_pieces_t pieces = {0};
  WH_PUSH(arena, pieces, wh_buffer_text(&header));
  WH_PUSH(arena, pieces, wh_array_raw(arena, array));
  return pieces;
}

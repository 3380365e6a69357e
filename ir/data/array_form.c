// ir/data/array_form.c: reads and spells arrays as SHAPExTYPE=CONTENT, and in its shorter forms.
#include "ir/data/array_form.h"

#include <stdlib.h>
#include <string.h>

#include "base/encoding.h"
#include "base/regex.h"
#include "base/writer.h"
#include "ir/data/dense.h"
#include "ir/data/npy.h"

#define SEPARATORS " \t\r\n,[]()"

const char *wh_form_path(const char *form) {
  wh_match_t match;
  return wh_regex_find(wh_regex_of("\\A(&?[\\w<>]+=)?@|\\A[+*](?=.*\\.npy\\z)"), wh_text_of(form),
                       &match)
             ? form + match.groups[0].size
             : NULL;
}

const char *wh_form_spell_type(wh_arena_t *arena, const wh_array_t *array) {
  const wh_element_t *element = array->element;
  return wh_shape_spell(
      arena, array->shape,
      element->part ? wh_string_format(arena, "cf%u", element->bits) : element->name);
}

wh_status_t wh_form_read_type(wh_arena_t *arena, const char *type, wh_array_t *out_array,
                              wh_error_t *err) {
  *out_array = (wh_array_t){0};
  const char *at = type + (type[0] == '&');
  while (wh_regex_test("\\A\\d+x", at) && out_array->shape.rank < WH_MAX_RANK) {
    char *end = NULL;
    out_array->shape.dims[out_array->shape.rank++] = strtoll(at, &end, 10);
    at = end + 1;
  }
  if (wh_string_equal(at, "cf32")) at = "complex<f16>";
  if (wh_string_equal(at, "cf64")) at = "complex<f32>";
  if (wh_string_equal(at, "cf128")) at = "complex<f64>";
  out_array->element = wh_element_find(at);
  if (out_array->element && wh_shape_count(out_array->shape) >= 0) return WH_OK;
  return wh_error_set(
      err, WH_INVALID, "'%s' is no shape and type, such as 2x3xf32",
      wh_string_printable(arena, wh_text_of(wh_string_shorten(arena, wh_text_of(type), 60))));
}

static wh_status_t read_file(wh_arena_t *arena, const char *path, wh_array_t *array,
                             wh_error_t *err) {
  wh_text_t content;
  WH_TRY(wh_file_read(arena, path, &content, err));
  wh_array_t declared = *array;
  bool is_raw = declared.element && !wh_string_ends_with(path, ".npy");
  wh_status_t status = is_raw ? wh_array_read_bytes(arena, content, array, err)
                              : wh_npy_read(arena, &content, array, err);
  if (status != WH_OK) return wh_error_wrap(err, status, "%s", path);
  if (!declared.element || (declared.element->bits == array->element->bits &&
                            wh_shape_equal(declared.shape, array->shape)))
    return WH_OK;
  return wh_error_set(err, WH_INVALID, "%s holds a %s, not a %s", path,
                      wh_form_spell_type(arena, array), wh_form_spell_type(arena, &declared));
}

wh_status_t wh_form_read(wh_arena_t *arena, const char *form, const wh_element_t *bare,
                         wh_array_t *out_array, wh_error_t *err) {
  *out_array = (wh_array_t){0};
  if (form[0] == '@') return read_file(arena, form + 1, out_array, err);
  const char *content = form + strcspn(form, "=");
  if (!*content && bare && !wh_regex_test("\\A(\\d+x)*[a-z]+\\d", form)) {
    out_array->element = bare;
    return wh_array_read_numbers(arena, wh_text_of(form), SEPARATORS, out_array, err);
  }
  WH_TRY(wh_form_read_type(arena, wh_string_copy(arena, wh_text_between(form, content)), out_array,
                           err));
  content += *content == '=';
  if (*content == '@') return read_file(arena, content + 1, out_array, err);
  if (!*content) {
    out_array->is_splat = true;
    wh_array_allocate(arena, out_array);
    return WH_OK;
  }

  // To the runtime, a float in hexadecimal is a number and not bits.
  if (out_array->element->kind != WH_INTEGER && strpbrk(content, "xX"))
    content =
        wh_regex_replace(arena, wh_regex_of("\\b0[xX][[:xdigit:]]++(?![.pP])"), content, "$0p0");
  return wh_array_read_numbers(arena, wh_text_of(content), SEPARATORS, out_array, err);
}

const char *wh_form_spell_element(wh_arena_t *arena, const wh_array_t *array, int64_t position) {
  const wh_element_t *part = array->element->part;
  if (!part) return wh_number_spell(arena, array->element, wh_array_bits(array, position));
  return wh_string_format(arena, "(%s,%s)",
                          wh_number_spell(arena, part, wh_array_bits(array, 2 * position)),
                          wh_number_spell(arena, part, wh_array_bits(array, 2 * position + 1)));
}

const char *wh_form_spell(wh_arena_t *arena, const wh_array_t *array, int64_t most) {
  wh_buffer_t text = {.arena = arena};
  wh_buffer_add(&text, wh_form_spell_type(arena, array));
  int64_t count = WH_MIN(wh_shape_count(array->shape), array->is_splat ? 1 : INT64_MAX);
  for (int64_t i = 0; i < count && i < most; i++)
    wh_buffer_format(&text, "%c%s", i ? ' ' : '=', wh_form_spell_element(arena, array, i));
  if (count > most) wh_buffer_add(&text, " ...");
  return wh_buffer_string(&text);
}

wh_status_t wh_array_write(wh_arena_t *arena, const wh_array_t *array, const char *path,
                           wh_error_t *err) {
  if (!wh_string_ends_with(path, ".npy"))
    return wh_writer_write(path, wh_array_raw(arena, array), err);
  if (wh_npy_can_hold(array->element))
    return wh_writer_write_pieces(path, wh_npy_print(arena, array), err);
  return wh_error_set(err, WH_INVALID,
                      "cannot write '%s': NumPy has no %s; a .bin file takes any type", path,
                      array->element->name);
}

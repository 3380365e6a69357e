// cases/data.c: spells a case's arrays. It writes few numbers in the line, and many in a file.
#include "cases/data.h"

#include "base/regex.h"
#include "base/writer.h"
#include "ir/data/array_form.h"
#include "ir/data/npy.h"
#include "runners/device/runtime.h"

enum { MOST_INLINE_ELEMENTS = 256 };

// The runtime reads each boolean as a hexadecimal byte, and has no text for complex numbers.
static const char *spell_inline(wh_arena_t *arena, const wh_array_t *array) {
  int64_t count = wh_shape_count(array->shape);
  bool is_boolean = array->element->bits == 1;
  if (array->element->part || (count > MOST_INLINE_ELEMENTS && (is_boolean || !array->is_splat)))
    return NULL;
  if (count == 0) return wh_runtime_spell_type(arena, array);
  if (is_boolean) {
    wh_buffer_t text = {.arena = arena};
    for (int64_t i = 0; i < count; i++)
      wh_buffer_format(&text, "%s%02d", i ? " " : "", (int)wh_array_int(array, i));
    return wh_string_format(arena, "%s=%s", wh_runtime_spell_type(arena, array),
                            wh_buffer_string(&text));
  }
  wh_array_t signless = *array;
  if (array->element->kind == WH_INTEGER)
    signless.element = wh_element_of_integer(array->element->bits, false);
  return wh_form_spell(arena, &signless, MOST_INLINE_ELEMENTS);
}

const char *wh_data_path(wh_data_writer_t *writer, const char *role, const char *extension) {
  const char *stem =
      wh_regex_replace(writer->arena, wh_regex_of("\\.mlir(bc)?\\z"), writer->case_path, "");
  const char *path = wh_writer_free_path(
      writer->arena, stem, wh_string_format(writer->arena, ".%s.%s", role, extension));
  WH_PUSH(writer->arena, writer->written, path);
  return path;
}

wh_status_t wh_data_spell(wh_data_writer_t *writer, const char *role, const wh_array_t *array,
                          bool is_number, const char **out_form, wh_error_t *err) {
  wh_arena_t *arena = writer->arena;
  *out_form = is_number ? wh_form_spell_element(arena, array, 0) : spell_inline(arena, array);
  if (*out_form) return WH_OK;
  bool is_npy = wh_npy_can_hold(array->element) && !array->element->is_unsigned;
  const char *path = wh_data_path(writer, role, is_npy ? "npy" : "bin");
  *out_form = wh_string_format(
      arena, "%s%s@%s", is_npy ? "" : wh_runtime_spell_type(arena, array), is_npy ? "" : "=",
      writer->is_absolute ? wh_path_absolute(arena, path) : wh_path_name(path));
  return wh_array_write(arena, array, path, err);
}

wh_status_t wh_calls_spell(wh_data_writer_t *writer, wh_entry_calls_t calls,
                           wh_exercise_t *exercise, wh_error_t *err) {
  wh_arena_t *arena = writer->arena;
  exercise->functions = exercise->inputs = (wh_strings_t){0};
  exercise->sizes = NULL;
  for (const wh_entry_call_t *call = calls.items; call < WH_END(calls); call++) {
    WH_PUSH(arena, exercise->functions, call->entry.name);
    for (size_t i = 0; i < call->inputs.count; i++) {
      const char *form = NULL;
      WH_TRY(wh_data_spell(writer, wh_string_format(arena, "input%zu", exercise->inputs.count),
                           &call->inputs.items[i], call->entry.arguments.items[i].is_number, &form,
                           err));
      WH_PUSH(arena, exercise->inputs, form);
    }
  }
  return WH_OK;
}

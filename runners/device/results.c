// runners/device/results.c: reads the results of iree-run-module, as NumPy's files or as bare
// bytes.
#include "runners/device/results.h"

#include "base/regex.h"
#include "ir/data/array_form.h"
#include "ir/data/dense.h"
#include "ir/data/npy.h"

// Only NumPy's format carries the shape and type that the runtime really gave.
static bool goes_as_npy(const wh_port_t *port) {
  return !port->is_number &&
         (!port->element || (wh_npy_can_hold(port->element) && !port->element->part));
}

const char *wh_result_file_name(wh_arena_t *arena, const wh_port_t *port, size_t position) {
  return wh_string_format(arena, "output%zu.%s", position, goes_as_npy(port) ? "npy" : "bin");
}

bool wh_result_needs_listing(const wh_port_t *port) {
  return !port->is_number && !goes_as_npy(port);
}

// `listing` is what a run without --output printed. A number is as wide as the machine holds it.
static wh_status_t read_raw(wh_arena_t *arena, const wh_port_t *port, size_t position,
                            wh_text_t content, wh_text_t listing, wh_array_t *out_array,
                            wh_error_t *err) {
  bool is_wide = content.size == sizeof(int64_t);
  *out_array = (wh_array_t){port->element->kind == WH_INTEGER ? (is_wide ? WH_I64 : WH_I32)
                            : is_wide                         ? &wh_f64
                                                              : &wh_f32};
  if (!port->is_number) {
    const wh_regex_t *regex = NULL;
    WH_TRY(wh_regex_compile(
        arena, wh_string_format(arena, "^result\\[%zu\\]: hal.buffer_view\\n(\\w+)=", position),
        &regex, err));
    wh_match_t match;
    if (!wh_regex_find(regex, listing, &match))
      return wh_error_set(err, WH_INVALID, "it has no shape");
    WH_TRY(wh_form_read_type(arena, wh_string_copy(arena, match.groups[1]), out_array, err));
  }
  return wh_array_read_bytes(arena, content, out_array, err);
}

wh_status_t wh_result_read(wh_arena_t *arena, const wh_port_t *port, size_t position,
                           wh_text_t content, wh_text_t listing, wh_array_t *out_array,
                           wh_error_t *err) {
  WH_TRY(goes_as_npy(port) ? wh_npy_read(arena, &content, out_array, err)
                           : read_raw(arena, port, position, content, listing, out_array, err));
  if (port->element && wh_element_can_stand_for(out_array->element, port->element))
    out_array->element = port->element;
  return WH_OK;
}

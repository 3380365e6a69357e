// ir/data/array_form.h: arrays in the forms that iree-run-module takes and prints.
#ifndef WH_IR_DATA_ARRAY_FORM_H
#define WH_IR_DATA_ARRAY_FORM_H

#include "ir/data/array.h"

// Reads `2x2xf32=1 2 3 4`, `@x.npy` or `4xf32=@x.bin`, or a bare number of type `bare`, which may
// be NULL.
wh_status_t wh_form_read(wh_arena_t *arena, const char *form, const wh_element_t *bare,
                         wh_array_t *out_array, wh_error_t *err);
// Where the path starts in a form that names a file, or NULL.
const char *wh_form_path(const char *form);

// The part before `=`, as in `2x2xcf64`.
const char *wh_form_spell_type(wh_arena_t *arena, const wh_array_t *array);
// Reads that.
wh_status_t wh_form_read_type(wh_arena_t *arena, const char *type, wh_array_t *out_array,
                              wh_error_t *err);
// Exact, but ends in "..." after `most` elements.
const char *wh_form_spell(wh_arena_t *arena, const wh_array_t *array, int64_t most);
// One element.
const char *wh_form_spell_element(wh_arena_t *arena, const wh_array_t *array, int64_t position);

// Writes NumPy's format if the name ends in `.npy`, and else raw bytes.
wh_status_t wh_array_write(wh_arena_t *arena, const wh_array_t *array, const char *path,
                           wh_error_t *err);

#endif

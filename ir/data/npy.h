// ir/data/npy.h: NumPy's `.npy` files.
#ifndef WH_IR_DATA_NPY_H
#define WH_IR_DATA_NPY_H

#include "base/file.h"
#include "ir/data/array.h"

// Takes the first array off `rest`, in either byte order and either axis order. It may refer to
// those bytes.
wh_status_t wh_npy_read(wh_arena_t *arena, wh_text_t *rest, wh_array_t *out_array, wh_error_t *err);

// NumPy has no bf16, no 8-bit floats and no integers of odd widths.
bool wh_npy_can_hold(const wh_element_t *element);
wh_pieces_t wh_npy_print(wh_arena_t *arena, const wh_array_t *array);

#endif

// ir/data/array.h: a tensor as files and runtimes hold it: row-major, little-endian, in its own
// type.
#ifndef WH_IR_DATA_ARRAY_H
#define WH_IR_DATA_ARRAY_H

#include "ir/data/element.h"
#include "ir/data/shape.h"

typedef struct {
  const wh_element_t *element;
  wh_shape_t shape;
  const unsigned char *bytes;  // wh_element_bytes for each element, at any alignment.
  bool is_splat;               // `bytes` holds one element, which stands for all.
} wh_array_t;

typedef WH_LIST(wh_array_t) wh_arrays_t;

// A complex element counts as two numbers: its real part, and then its imaginary part.
int64_t wh_array_count_numbers(const wh_array_t *array);
uint64_t wh_array_bits(const wh_array_t *array, int64_t number);
int64_t wh_array_int(const wh_array_t *array, int64_t number);
// Converts an integer.
double wh_array_real(const wh_array_t *array, int64_t number);

// Gives `array`, whose element and shape are set, zeroed bytes of its own to fill in.
unsigned char *wh_array_allocate(wh_arena_t *arena, wh_array_t *array);
void wh_array_store(const wh_array_t *array, unsigned char *bytes, int64_t number, uint64_t bits);
// Every element's bytes, even for a splat.
wh_text_t wh_array_raw(wh_arena_t *arena, const wh_array_t *array);
// Likewise, but elements narrower than a byte, other than i1, share bytes, as IREE stores them.
wh_text_t wh_array_packed(wh_arena_t *arena, const wh_array_t *array);
// To another type of the same kind. Floats round, and integers wrap.
wh_array_t wh_array_convert(wh_arena_t *arena, const wh_array_t *array,
                            const wh_element_t *element);
// One that shares nothing with `array`.
wh_array_t wh_array_copy(wh_arena_t *arena, const wh_array_t *array);

// Reads a decimal, `true`, `nan` or `inf` as the bits of a number of a real or integer type. In
// hexadecimal, it is those bits. False if it is none of these, or does not fit.
bool wh_number_read(const wh_element_t *element, wh_text_t text, uint64_t *out_bits);
// The shortest text that wh_number_read gives the same number for.
const char *wh_number_spell(wh_arena_t *arena, const wh_element_t *element, uint64_t bits);

#endif

// oracle/inputs/values.h: input arrays of several kinds, drawn from a seed.
#ifndef WH_ORACLE_INPUTS_VALUES_H
#define WH_ORACLE_INPUTS_VALUES_H

#include "ir/data/array.h"

// In the order in which they are tried.
typedef enum {
  WH_INPUTS_ORDINARY,
  WH_INPUTS_WHOLE,  // Small integers, whose sums and products are exact.
  WH_INPUTS_NEGATIVE,
  WH_INPUTS_EDGES,
  WH_INPUTS_POSITIVE,
  WH_INPUT_KIND_COUNT,                         // Of those that every module gets.
  WH_INPUTS_NON_FINITE = WH_INPUT_KIND_COUNT,  // A few NaNs and infinities among ordinary numbers.
  WH_INPUTS_SPARSE,                            // A few ones, of either sign, among zeros.
} wh_input_kind_t;

// The numbers of sets that are only tried when they are asked for.
enum { WH_SPARSE_SET = 999, WH_FIRST_NON_FINITE_SET = 1000 };

// The kind for the set of that number. Past one of each, they are those with the rarest cases.
wh_input_kind_t wh_input_kind_of_set(size_t set);
const char *wh_input_kind_name(wh_input_kind_t kind);

// What an argument's use asks of its values. All zeros asks nothing.
typedef struct {
  bool is_bounded;
  double least;
  double greatest;
  bool avoids_zero;
  bool is_mask;    // Zeros and ones, and no row of only zeros.
  double scale;    // Of ordinary floats. Zero is one.
  double density;  // The share of sparse floats that are not zero. Zero is an eighth.
} wh_domain_t;

// Gives `array`, whose element and shape are set, its content.
void wh_array_draw(wh_arena_t *arena, wh_input_kind_t kind, wh_domain_t domain, uint64_t seed,
                   wh_array_t *array);

#endif

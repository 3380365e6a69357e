// runners/emulator/isa/matrix/product.h: a decoded matrix instruction, D = A * B + C.
//
// All matrices are square in their result, of `size` rows. A lane holds a run of `items` along k,
// for one row of A or one column of B. Lanes are ordered by their run, then by their block, and
// then by that row or column. Each row of C and D is `size` neighbouring lanes of one item.
#ifndef WH_RUNNERS_EMULATOR_ISA_MATRIX_PRODUCT_H
#define WH_RUNNERS_EMULATOR_ISA_MATRIX_PRODUCT_H

#include "runners/emulator/isa/operand.h"

enum { WH_MOST_MATRIX_ITEMS = 32, WH_MOST_MATRIX_ROWS = 64 };

// Of the items in a matrix's registers.
typedef struct {
  unsigned bits;
  const wh_element_t *real;  // NULL for an integer.
  bool is_signed;
  bool is_xf32;  // An f32 of which only ten bits of the fraction count.
} wh_item_format_t;

// Lanes that multiply a row of A with B, to give a row of D.
typedef struct {
  uint8_t a_lane;
  uint8_t b_lane;  // The first of `size`.
  uint16_t place;  // In D: the item times WH_LANES, plus the first lane.
} wh_matrix_row_t;

typedef struct {
  wh_operand_t operand;
  wh_item_format_t format;
  unsigned items;
  wh_operand_t
      scale;  // Has a power of two for each lane's run in its selected byte, or is missing.
  bool is_interleaved;  // Its runs are split in two, as gfx950 holds 8-bit items in its widest
                        // shapes.
} wh_wave_matrix_t;

typedef struct {
  unsigned size;
  unsigned runs;       // Along k.
  unsigned run_lanes;  // From one run to the next.
  wh_wave_matrix_t a, b, c, d;
  unsigned row_count;  // Of all blocks.
  wh_matrix_row_t rows[WH_MOST_MATRIX_ROWS];
  uint8_t b_lanes[WH_LANES];  // Where each lane's B comes from, if `moves_b`.
  bool moves_b;
  // If it is not missing, A has only two of every four items, and this has two bits for each.
  wh_operand_t sparsity;
  bool has_one_per_register;  // RDNA3 keeps a 16-bit result in the selected half of its own
                              // register.
  bool saturates;
} wh_product_t;

void wh_product_run(wh_wave_t *wave, const void *product);
void wh_product_run_f64(wh_wave_t *wave, const void *product);

#endif

// runners/emulator/isa/vector/execute.h: a decoded vector instruction, and the ways to run one.
#ifndef WH_RUNNERS_EMULATOR_ISA_VECTOR_EXECUTE_H
#define WH_RUNNERS_EMULATOR_ISA_VECTOR_EXECUTE_H

#include "runners/emulator/isa/vector/dpp.h"
#include "runners/emulator/isa/vector/row.h"

typedef struct {
  wh_operand_t operand;
  wh_operand_type_t type;
  // For the word that has the sign: what `abs` clears, and then what `neg` flips.
  uint32_t cleared;
  uint32_t flipped;
  bool widens;    // It is an f16, where the formula takes an f32.
  bool is_plain;  // Whole registers, with nothing to do to them.
} wh_source_t;

// What becomes of the bits that a narrow result does not fill.
typedef enum { WH_REST_ZERO, WH_REST_SIGN, WH_REST_KEPT } wh_rest_t;

typedef struct {
  wh_lane_loop_t *loop;
  unsigned traits;
  uint32_t immediate;
  size_t source_count;
  wh_source_t sources[3];
  const wh_dpp_t *dpp;  // Or NULL.

  wh_operand_type_t result_type;
  wh_operand_t result;
  wh_rest_t rest;
  float scale;  // Zero if there is none.
  bool clamps;
  wh_operand_t flags;
  bool writes_exec;
} wh_vector_op_t;

void wh_vector_run(wh_wave_t *wave, const void *op);
// For two, which both read before either writes.
void wh_vector_run_pair(wh_wave_t *wave, const void *ops);
// For one with scalar operands, whatever EXEC is. A comparison sets SCC.
void wh_vector_run_once(wh_wave_t *wave, const void *op);

#endif

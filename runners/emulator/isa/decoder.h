// runners/emulator/isa/decoder.h: the text of one instruction, which its family takes apart.
//
// A family takes each modifier that it understands. Any other makes the instruction unsupported, so
// that a gap in the emulator cannot pass for a wrong result.
#ifndef WH_RUNNERS_EMULATOR_ISA_DECODER_H
#define WH_RUNNERS_EMULATOR_ISA_DECODER_H

#include "runners/emulator/isa/operand.h"

enum { WH_MOST_OPERANDS = 8, WH_MOST_MODIFIERS = 12 };

typedef struct {
  wh_arena_t *arena;
  const wh_gpu_kernel_t *kernel;
  uint32_t word;     // The first of its encoding.
  const char *name;  // With no suffix for the encoding.
  const char *operands[WH_MOST_OPERANDS];
  size_t operand_count;
  const char *modifiers[WH_MOST_MODIFIERS];  // Each becomes NULL when it is taken.
  size_t modifier_count;
  const char *second;  // The other half of a dual instruction, or NULL.

  // What the family makes of it.
  const char *gap;  // The first piece that was not understood, or NULL.
  void (*run)(wh_wave_t *wave, const void *detail);
  const void *detail;
  bool is_branch;  // To the place that the low half of `word` gives.
} wh_decoder_t;

// Fills in the name, the operands and the modifiers.
void wh_decoder_split(wh_decoder_t *decoder, const char *text);
void wh_decoder_refuse(wh_decoder_t *decoder, const char *piece);
// Refuses what has not been taken.
void wh_decoder_finish(wh_decoder_t *decoder, size_t operands_used);

// `type` decides the bits of a constant.
wh_operand_t wh_decoder_operand(wh_decoder_t *decoder, size_t position, wh_operand_type_t type);
// Refuses all but whole vector registers, with no modifier.
wh_operand_t wh_decoder_vgpr(wh_decoder_t *decoder, size_t position);
// Likewise for scalar registers, constants and `off`.
wh_operand_t wh_decoder_scalar(wh_decoder_t *decoder, size_t position, wh_operand_type_t type);

// Each takes a modifier. The first gives what follows its colon, which may be "", or else NULL.
const char *wh_modifier_text(wh_decoder_t *decoder, const char *name);
bool wh_modifier_flag(wh_decoder_t *decoder, const char *name);
long wh_modifier_number(wh_decoder_t *decoder, const char *name, long otherwise);
// For `name:[1,0,1]`: the items side by side, each `bits` wide, with the first lowest.
uint32_t wh_modifier_list(wh_decoder_t *decoder, const char *name, unsigned bits,
                          uint32_t otherwise);

#define WH_EMIT(decoder, function, value) \
  ((decoder)->run = (function),           \
   (decoder)->detail = wh_arena_copy((decoder)->arena, &(value), 1, sizeof(value)))

#endif

// runners/emulator/isa/vector/encodings.h: the forms in which a row of the vector tables can
// appear.
#ifndef WH_RUNNERS_EMULATOR_ISA_VECTOR_ENCODINGS_H
#define WH_RUNNERS_EMULATOR_ISA_VECTOR_ENCODINGS_H

#include "runners/emulator/isa/vector/row.h"

// Each takes the name without its prefix.
void wh_packed_decode(wh_decoder_t *decoder, const char *rest);
void wh_dual_decode(wh_decoder_t *decoder, const char *rest);
void wh_compare_to_exec_decode(wh_decoder_t *decoder, const char *rest);

// For an instruction that applies the vector instruction `name` to scalar registers.
void wh_uniform_decode(wh_decoder_t *decoder, const void *name);

#endif

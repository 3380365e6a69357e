// runners/emulator/isa/memory/memory.h: the families of memory instructions.
//
// Each takes an instruction's name without its prefix.
#ifndef WH_RUNNERS_EMULATOR_ISA_MEMORY_MEMORY_H
#define WH_RUNNERS_EMULATOR_ISA_MEMORY_MEMORY_H

#include "runners/emulator/isa/decoder.h"

void wh_lds_decode(wh_decoder_t *decoder, const char *rest);
void wh_buffer_decode(wh_decoder_t *decoder, const char *rest);
void wh_global_decode(wh_decoder_t *decoder, const char *rest);
void wh_flat_decode(wh_decoder_t *decoder, const char *rest);
void wh_scratch_decode(wh_decoder_t *decoder, const char *rest);
void wh_scalar_load_decode(wh_decoder_t *decoder, const char *rest);
void wh_scalar_buffer_load_decode(wh_decoder_t *decoder, const char *rest);

#endif

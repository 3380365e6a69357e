// runners/emulator/isa/vector/dpp.h: data-parallel primitives, which take a source from another
// lane.
#ifndef WH_RUNNERS_EMULATOR_ISA_VECTOR_DPP_H
#define WH_RUNNERS_EMULATOR_ISA_VECTOR_DPP_H

#include "runners/emulator/isa/decoder.h"

typedef struct wh_dpp wh_dpp_t;

// NULL if the instruction has no such modifier.
const wh_dpp_t *wh_dpp_decode(wh_decoder_t *decoder);

// Fills `out` from `words` registers. Gives those of the `active` lanes that are to be written.
uint64_t wh_dpp_gather(const wh_dpp_t *dpp, const wh_vgpr_t *source, size_t words, uint64_t active,
                       wh_vgpr_t *out);

#endif

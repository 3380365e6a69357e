// runners/emulator/machine/spaces.h: checks a wave's addresses in global, shared and scratch
// memory.
#ifndef WH_RUNNERS_EMULATOR_MACHINE_SPACES_H
#define WH_RUNNERS_EMULATOR_MACHINE_SPACES_H

#include "runners/emulator/machine/wave.h"

// The upper halves of the flat addresses that stand for shared and scratch memory.
enum { WH_SHARED_APERTURE = 0x10000, WH_PRIVATE_APERTURE = 0x20000 };

// Where the lanes of one access go.
typedef struct {
  alignas(32) uint64_t addresses[WH_LANES];  // Of the host, once they are checked.
  uint64_t lanes;                            // An active lane that is left out reads zero.
} wh_places_t;

// Stops the wave unless each access is inside an allocation.
void wh_places_check_global(wh_wave_t *wave, const wh_places_t *places, unsigned size,
                            bool is_write);
// These take offsets. Shared memory drops an access that is out of range, which is a hazard.
void wh_places_in_lds(wh_wave_t *wave, const uint32_t *offsets, uint64_t lanes, unsigned size,
                      wh_places_t *out_places);
void wh_places_in_scratch(wh_wave_t *wave, const uint32_t *offsets, uint64_t lanes, unsigned size,
                          wh_places_t *out_places);

#endif

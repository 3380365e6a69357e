// runners/emulator/machine/races.h: finds two waves that use a byte of shared memory with no
// barrier between.
//
// Call these before the access. Each of `lanes` touches `size` bytes at its offset, which is in
// range.
#ifndef WH_RUNNERS_EMULATOR_MACHINE_RACES_H
#define WH_RUNNERS_EMULATOR_MACHINE_RACES_H

#include "runners/emulator/machine/wave.h"

void wh_races_read(wh_wave_t *wave, const uint32_t *offsets, uint64_t lanes, unsigned size);
void wh_races_write(wh_wave_t *wave, const uint32_t *offsets, uint64_t lanes, unsigned size,
                    const wh_vgpr_t *data);
// For an atomic, which does not race with other atomics.
void wh_races_update(wh_wave_t *wave, const uint32_t *offsets, uint64_t lanes, unsigned size);
// At a barrier.
void wh_races_forget(wh_workgroup_t *group);

#endif

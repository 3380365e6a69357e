// runners/emulator/machine/lanes.h: moves between masks and registers, in loops that vectorize.
#ifndef WH_RUNNERS_EMULATOR_MACHINE_LANES_H
#define WH_RUNNERS_EMULATOR_MACHINE_LANES_H

#include <string.h>

#include "runners/emulator/machine/wave.h"

WH_INLINE void wh_lanes_fill(uint32_t *out, uint32_t value) {
  for (unsigned i = 0; i < WH_LANES; i++) out[i] = value;
}

// One or zero for each lane.
WH_INLINE void wh_lanes_expand(uint64_t mask, uint32_t *out) {
  for (unsigned i = 0; i < 32; i++) out[i] = (uint32_t)mask >> i & 1;
  for (unsigned i = 0; i < 32; i++) out[32 + i] = (uint32_t)(mask >> 32) >> i & 1;
}

WH_INLINE uint64_t wh_lanes_compress(const uint32_t *flags) {
  uint32_t low = 0;
  uint32_t high = 0;
  for (unsigned i = 0; i < 32; i++) low |= flags[i] << i;
  for (unsigned i = 0; i < 32; i++) high |= flags[32 + i] << i;
  return low | (uint64_t)high << 32;
}

// The lanes whose value is at most `limit`.
WH_INLINE uint64_t wh_lanes_up_to(const uint32_t *values, uint32_t limit) {
  uint32_t most = 0;
  for (unsigned i = 0; i < WH_LANES; i++) most = WH_MAX(most, values[i]);
  if (most <= limit) return UINT64_MAX;
  wh_vgpr_t flags;
  for (unsigned i = 0; i < WH_LANES; i++) flags[i] = values[i] <= limit;
  return wh_lanes_compress(flags);
}

// Writes only `lanes`.
WH_INLINE void wh_lanes_merge(uint32_t *restrict out, const uint32_t *restrict values,
                              uint64_t lanes) {
  if (lanes == UINT64_MAX) {
    for (unsigned i = 0; i < WH_LANES; i++) out[i] = values[i];
    return;
  }
  wh_vgpr_t flags;
  wh_lanes_expand(lanes, flags);
  for (unsigned i = 0; i < WH_LANES; i++) out[i] ^= (out[i] ^ values[i]) & -flags[i];
}

#endif

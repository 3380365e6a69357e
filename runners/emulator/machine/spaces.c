// runners/emulator/machine/spaces.c: tries all lanes at once, and looks at each only if that fails.
#include "runners/emulator/machine/spaces.h"

#include <inttypes.h>

#include "runners/emulator/machine/footprints.h"
#include "runners/emulator/machine/lanes.h"

#define OUTSIDE "an access outside any allocation"

// A compiler may widen a load within a buffer's alignment, and IREE updates bits a word at a time.
static uint64_t usable_bytes(const wh_allocation_t *allocation, bool is_write) {
  uint64_t unit = is_write ? 4 : 64;
  uint64_t end = (uintptr_t)allocation->start + allocation->size;
  return allocation->size + (-end & (unit - 1));
}

static _Noreturn void stop_outside(wh_wave_t *wave, const wh_allocation_t *near, uint64_t address,
                                   unsigned lane, unsigned size, bool is_write) {
  const char *verb = is_write ? "writes" : "reads";
  uint64_t offset = near ? address - (uintptr_t)near->start : UINT64_MAX;
  // Addresses change from run to run, so the message has none.
  if (near && offset < near->size + (1 << 20))
    wh_wave_stop(wave, WH_GPU_FAULT, OUTSIDE,
                 OUTSIDE ": lane %u of wave %u %s %u bytes at byte %" PRIu64 " of a buffer of %zu",
                 lane, wave->number, verb, size, offset, near->size);
  wh_wave_stop(wave, WH_GPU_FAULT, OUTSIDE, OUTSIDE ": lane %u of wave %u %s %u bytes", lane,
               wave->number, verb, size);
}

WH_VECTORIZED void wh_places_check_global(wh_wave_t *wave, const wh_places_t *places, unsigned size,
                                          bool is_write) {
  for (uint64_t left = places->lanes; left;) {
    unsigned lane = wh_first_lane(left);
    const wh_allocation_t *allocation = wh_allocation_before(places->addresses[lane]);
    uint64_t usable = allocation ? usable_bytes(allocation, is_write) : 0;
    uint64_t inside = 0;
    if (allocation && usable >= size) {
      uint64_t start = (uintptr_t)allocation->start;
      for (uint64_t i = 0; i < WH_LANES; i++)
        inside |= (uint64_t)(places->addresses[i] - start <= usable - size) << i;
    }
    if (!(inside >> lane & 1))
      stop_outside(wave, allocation, places->addresses[lane], lane, size, is_write);
    if (wave->group->footprint)
      wh_footprint_add(wave->group->footprint, allocation, places->addresses, left & inside, size,
                       is_write);
    left &= ~inside;
  }
}

WH_VECTORIZED void wh_places_in_lds(wh_wave_t *wave, const uint32_t *offsets, uint64_t lanes,
                                    unsigned size, wh_places_t *out_places) {
  const wh_workgroup_t *group = wave->group;
  uint64_t start = (uintptr_t)group->lds;
  for (unsigned i = 0; i < WH_LANES; i++) out_places->addresses[i] = start + offsets[i];
  out_places->lanes = group->lds_bytes < size
                          ? 0
                          : lanes & wh_lanes_up_to(offsets, (uint32_t)group->lds_bytes - size);
  if (out_places->lanes == lanes) return;
  unsigned lane = wh_first_lane(lanes & ~out_places->lanes);
  wh_wave_warn(wave, "an access outside shared memory",
               "an access outside shared memory: lane %u of wave %u touches byte %u of %zu", lane,
               wave->number, offsets[lane], group->lds_bytes);
}

void wh_places_in_scratch(wh_wave_t *wave, const uint32_t *offsets, uint64_t lanes, unsigned size,
                          wh_places_t *out_places) {
  size_t bytes = wave->group->kernel->scratch_bytes;
  out_places->lanes = lanes;
  WH_EACH_LANE(lane, lanes) {
    if ((uint64_t)offsets[lane] + size > bytes)
      wh_wave_stop(wave, WH_GPU_FAULT, OUTSIDE,
                   OUTSIDE ": lane %u of wave %u touches byte %u of its %zu of scratch memory",
                   (unsigned)lane, wave->number, offsets[lane], bytes);
    out_places->addresses[lane] = (uintptr_t)(wave->scratch + lane * bytes + offsets[lane]);
  }
}

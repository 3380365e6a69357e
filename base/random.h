// base/random.h: seeded random numbers, the same on every machine.
#ifndef WH_BASE_RANDOM_H
#define WH_BASE_RANDOM_H

#include <stdint.h>

// SplitMix64. Any number is a good first `state`.
static inline uint64_t wh_random_bits(uint64_t *state) {
  uint64_t bits = *state += UINT64_C(0x9E3779B97F4A7C15);
  bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
  bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
  return bits ^ bits >> 31;
}

// From -1 up to 1.
static inline double wh_random_signed(uint64_t *state) {
  return (double)(wh_random_bits(state) >> 11) * 0x1p-52 - 1;
}

#endif

// runners/emulator/isa/memory/transfer.h: moves data between vector registers and any kind of
// memory.
#ifndef WH_RUNNERS_EMULATOR_ISA_MEMORY_TRANSFER_H
#define WH_RUNNERS_EMULATOR_ISA_MEMORY_TRANSFER_H

#include "runners/emulator/isa/decoder.h"
#include "runners/emulator/isa/memory/atomics.h"
#include "runners/emulator/machine/spaces.h"

typedef enum { WH_LOADS, WH_STORES, WH_UPDATES } wh_direction_t;
// The "d16" forms use one half of a register, and a load leaves the other.
typedef enum { WH_WHOLE, WH_LOW_HALF, WH_HIGH_HALF } wh_half_t;

typedef struct {
  wh_direction_t direction;
  unsigned size;  // In bytes, for each lane.
  bool is_signed;
  wh_half_t half;
  const wh_atomic_t *atomic;
} wh_transfer_t;

// For a name such as `load_dwordx2`, `write_b16_d16_hi` or `atomic_add`. False if it is none.
bool wh_transfer_find(const char *name, wh_transfer_t *out_transfer);
// Takes the modifiers about caches, of which there are none here. Gives whether they ask an atomic
// to return the former value.
bool wh_transfer_take_cache_policy(wh_decoder_t *decoder);

// The registers of one access. Each is NULL where it is not needed.
typedef struct {
  wh_vgpr_t *result;
  const wh_vgpr_t *value;
  const wh_vgpr_t *other;  // An atomic's second value.
} wh_payload_t;

// Outside shared memory, an atomic's two values are in one operand.
wh_payload_t wh_payload_of(wh_wave_t *wave, const wh_transfer_t *transfer,
                           const wh_operand_t *result, const wh_operand_t *value);

// Each serves the `active` lanes.
void wh_transfer_global(wh_wave_t *wave, const wh_transfer_t *transfer, wh_payload_t payload,
                        const wh_places_t *places, uint64_t active);
void wh_transfer_lds(wh_wave_t *wave, const wh_transfer_t *transfer, wh_payload_t payload,
                     const uint32_t *offsets, uint64_t active);
void wh_transfer_scratch(wh_wave_t *wave, const wh_transfer_t *transfer, wh_payload_t payload,
                         const uint32_t *offsets, uint64_t active);

// The second step of a load that goes straight to shared memory, at M0 plus `offset`.
void wh_transfer_forward_to_lds(wh_wave_t *wave, unsigned size, const wh_vgpr_t *loaded,
                                uint32_t offset);

#endif

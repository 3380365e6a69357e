// runners/emulator/isa/memory/transfer.c: the sizes of loads and stores, and the loops over lanes.
#include "runners/emulator/isa/memory/transfer.h"

#include "runners/emulator/isa/numbers.h"
#include "runners/emulator/machine/races.h"

// The spellings are CDNA's for shared memory and RDNA's, CDNA's for other memory, and RDNA's for
// it.
static const struct {
  const char *names[3];
  unsigned size;
  bool is_signed;
  wh_half_t half;
} forms[] = {
    {{"b32", "dword"}, 4},
    {{"b64", "dwordx2"}, 8},
    {{"b96", "dwordx3"}, 12},
    {{"b128", "dwordx4"}, 16},
    {{"b8", "byte"}, 1},
    {{"b16", "short"}, 2},
    {{"u8", "ubyte"}, 1},
    {{"i8", "sbyte"}, 1, true},
    {{"u16", "ushort"}, 2},
    {{"i16", "sshort"}, 2, true},
    {{"u8_d16", "ubyte_d16", "d16_u8"}, 1, false, WH_LOW_HALF},
    {{"i8_d16", "sbyte_d16", "d16_i8"}, 1, true, WH_LOW_HALF},
    {{"u16_d16", "short_d16", "d16_b16"}, 2, false, WH_LOW_HALF},
    {{"u8_d16_hi", "ubyte_d16_hi", "d16_hi_u8"}, 1, false, WH_HIGH_HALF},
    {{"i8_d16_hi", "sbyte_d16_hi", "d16_hi_i8"}, 1, true, WH_HIGH_HALF},
    {{"u16_d16_hi", "short_d16_hi", "d16_hi_b16"}, 2, false, WH_HIGH_HALF},
    {{"b8_d16_hi", "byte_d16_hi", "d16_hi_b8"}, 1, false, WH_HIGH_HALF},
    {{"b16_d16_hi"}, 2, false, WH_HIGH_HALF},
};

bool wh_transfer_find(const char *name, wh_transfer_t *out_transfer) {
  const char *form = strchr(name, '_');
  if (!form++) return false;
  if (wh_string_starts_with(name, "atomic_")) {
    const wh_atomic_t *atomic = wh_atomic_find(form);
    *out_transfer = (wh_transfer_t){WH_UPDATES, atomic ? atomic->size : 0, .atomic = atomic};
    return atomic != NULL;
  }
  bool is_load = wh_string_starts_with(name, "load_") || wh_string_starts_with(name, "read_");
  if (!is_load && !wh_string_starts_with(name, "store_") && !wh_string_starts_with(name, "write_"))
    return false;
  for (size_t i = 0; i < WH_COUNT_OF(forms); i++) {
    *out_transfer = (wh_transfer_t){is_load ? WH_LOADS : WH_STORES, forms[i].size,
                                    forms[i].is_signed, forms[i].half};
    if (wh_strings_contain(WH_STRINGS(forms[i].names[0], forms[i].names[1], forms[i].names[2]),
                           form))
      return true;
  }
  return false;
}

bool wh_transfer_take_cache_policy(wh_decoder_t *decoder) {
  static const char *const hints[] = {"slc", "dlc", "scc", "sc1", "nt", "nv", "scope"};
  for (size_t i = 0; i < WH_COUNT_OF(hints); i++) wh_modifier_flag(decoder, hints[i]);
  const char *temporal_hint = wh_modifier_text(decoder, "th");
  return wh_modifier_flag(decoder, "glc") || wh_modifier_flag(decoder, "sc0") ||
         (temporal_hint && strstr(temporal_hint, "RETURN"));
}

wh_payload_t wh_payload_of(wh_wave_t *wave, const wh_transfer_t *transfer,
                           const wh_operand_t *result, const wh_operand_t *value) {
  const wh_vgpr_t *values = &wave->v[value->index];
  return (wh_payload_t){result->kind == WH_VGPR ? &wave->v[result->index] : NULL, values,
                        values + transfer->size / 4};
}

WH_INLINE uint8_t *place_of(const wh_places_t *places, uint64_t lane) {
  return (uint8_t *)(uintptr_t)places->addresses[lane];  // NOLINT(performance-no-int-to-ptr)
}

// `size` is a constant wherever this is inlined.
WH_INLINE void copy_lanes(wh_direction_t direction, wh_payload_t payload, const wh_places_t *places,
                          unsigned size) {
  WH_EACH_LANE(lane, places->lanes) {
    uint8_t *place = place_of(places, lane);
    for (unsigned part = 0; part * 4 < size; part++) {
      if (direction == WH_LOADS)
        memcpy(&payload.result[part][lane], place + (size_t)4 * part, WH_MIN(size, 4));
      else
        memcpy(place + (size_t)4 * part, &payload.value[part][lane], WH_MIN(size, 4));
    }
  }
}

WH_INLINE void copy(wh_direction_t direction, wh_payload_t payload, const wh_places_t *places,
                    unsigned size) {
  switch (size) {
    case 1: copy_lanes(direction, payload, places, 1); break;
    case 2: copy_lanes(direction, payload, places, 2); break;
    case 4: copy_lanes(direction, payload, places, 4); break;
    case 8: copy_lanes(direction, payload, places, 8); break;
    case 12: copy_lanes(direction, payload, places, 12); break;
    default: copy_lanes(direction, payload, places, 16); break;
  }
}

WH_INLINE void load_narrow(const wh_transfer_t *transfer, uint32_t *result,
                           const wh_places_t *places, uint64_t active) {
  wh_vgpr_t loaded[1] = {{0}};
  if (transfer->size == 1) copy_lanes(WH_LOADS, (wh_payload_t){loaded}, places, 1);
  if (transfer->size == 2) copy_lanes(WH_LOADS, (wh_payload_t){loaded}, places, 2);
  uint32_t *values = loaded[0];
  for (unsigned i = 0; transfer->is_signed && i < WH_LANES; i++)
    values[i] = (uint32_t)wh_extend_sign(values[i], 8 * transfer->size);
  for (unsigned i = 0; transfer->half == WH_LOW_HALF && i < WH_LANES; i++)
    values[i] = (values[i] & 0xFFFF) | result[i] >> 16 << 16;
  for (unsigned i = 0; transfer->half == WH_HIGH_HALF && i < WH_LANES; i++)
    values[i] = values[i] << 16 | (result[i] & 0xFFFF);
  wh_lanes_merge(result, values, active);
}

static uint64_t value_of_lane(const wh_vgpr_t *registers, uint64_t lane, unsigned size) {
  return registers[0][lane] | (size == 8 ? (uint64_t)registers[1][lane] << 32 : 0);
}

static void update(const wh_atomic_t *atomic, wh_payload_t payload, const wh_places_t *places) {
  WH_EACH_LANE(lane, places->lanes) {
    uint64_t former = 0;
    memcpy(&former, place_of(places, lane), atomic->size);
    uint64_t next =
        atomic->update(former, value_of_lane(payload.value, lane, atomic->size),
                       atomic->takes_two ? value_of_lane(payload.other, lane, atomic->size) : 0);
    memcpy(place_of(places, lane), &next, atomic->size);
    for (unsigned part = 0; payload.result && part < atomic->size / 4; part++)
      payload.result[part][lane] = (uint32_t)(former >> 32 * part);
  }
}

WH_VECTORIZED static void move(const wh_transfer_t *transfer, wh_payload_t payload,
                               const wh_places_t *places, uint64_t active) {
  static const wh_vgpr_t zeros;
  if (transfer->direction == WH_STORES)
    copy(WH_STORES, payload, places, transfer->size);
  else if (transfer->direction == WH_UPDATES)
    update(transfer->atomic, payload, places);
  else if (transfer->size < 4)
    load_narrow(transfer, payload.result[0], places, active);
  else
    copy(WH_LOADS, payload, places, transfer->size);
  if (!payload.result || places->lanes == active) return;
  for (unsigned part = 0; part < transfer->size / 4; part++)
    wh_lanes_merge(payload.result[part], zeros, active & ~places->lanes);
}

static wh_payload_t with_value_low(const wh_transfer_t *transfer, wh_payload_t payload,
                                   wh_vgpr_t *spare) {
  if (transfer->direction != WH_STORES || transfer->half != WH_HIGH_HALF) return payload;
  for (unsigned i = 0; i < WH_LANES; i++) spare[0][i] = payload.value[0][i] >> 16;
  return (wh_payload_t){.value = spare};
}

void wh_transfer_global(wh_wave_t *wave, const wh_transfer_t *transfer, wh_payload_t payload,
                        const wh_places_t *places, uint64_t active) {
  wh_vgpr_t spare;
  wh_places_check_global(wave, places, transfer->size, transfer->direction != WH_LOADS);
  move(transfer, with_value_low(transfer, payload, &spare), places, active);
}

void wh_transfer_lds(wh_wave_t *wave, const wh_transfer_t *transfer, wh_payload_t payload,
                     const uint32_t *offsets, uint64_t active) {
  wh_vgpr_t spare;
  wh_places_t places;
  wh_places_in_lds(wave, offsets, active, transfer->size, &places);
  payload = with_value_low(transfer, payload, &spare);
  if (wave->group->lds_marks) {
    if (transfer->direction == WH_LOADS) wh_races_read(wave, offsets, places.lanes, transfer->size);
    if (transfer->direction == WH_STORES)
      wh_races_write(wave, offsets, places.lanes, transfer->size, payload.value);
    if (transfer->direction == WH_UPDATES)
      wh_races_update(wave, offsets, places.lanes, transfer->size);
  }
  move(transfer, payload, &places, active);
}

void wh_transfer_scratch(wh_wave_t *wave, const wh_transfer_t *transfer, wh_payload_t payload,
                         const uint32_t *offsets, uint64_t active) {
  wh_vgpr_t spare;
  wh_places_t places;
  wh_places_in_scratch(wave, offsets, active, transfer->size, &places);
  move(transfer, with_value_low(transfer, payload, &spare), &places, active);
}

// Each lane has a word of its own there, or else four.
void wh_transfer_forward_to_lds(wh_wave_t *wave, unsigned size, const wh_vgpr_t *loaded,
                                uint32_t offset) {
  wh_vgpr_t offsets;
  for (unsigned lane = 0; lane < WH_LANES; lane++)
    offsets[lane] = (wave->s[WH_M0] & 0x3FFFF) + offset + lane * (size > 4 ? 16 : 4);
  wh_transfer_lds(wave, &(wh_transfer_t){WH_STORES, WH_MAX(size, 4)},
                  (wh_payload_t){.value = loaded}, offsets, wh_wave_exec(wave));
}
